//! Reads one setting's text. `None` is answered with what the table says is allowed.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use super::Web;
use crate::net::listener::Endpoint;

pub fn parsed<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// A number in `range`, which may be written `10,000`.
pub fn number<T: FromStr + PartialOrd>(range: RangeInclusive<T>) -> impl Fn(&str) -> Option<T> {
    move |text| {
        let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
        parsed(&text.replace(',', "")).filter(|number| in_thousands && range.contains(number))
    }
}

pub fn switch(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "on" | "true" => Some(true),
        "off" | "false" => Some(false),
        _ => None,
    }
}

/// A control character here is a backslash that double quotes have turned into an escape.
pub fn path(text: &str) -> Option<PathBuf> {
    (!text.is_empty() && !text.contains(char::is_control)).then(|| text.into())
}

pub fn host(text: &str) -> Option<String> {
    let is_name = (1..=253).contains(&text.len())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    ip(text).map(|ip| ip.to_string()).or_else(|| is_name.then(|| text.into()))
}

/// A port, an address or both. What is left out comes from `default`.
pub fn endpoint(text: &str, default: Endpoint) -> Option<Endpoint> {
    if let Some(ip) = ip(text) {
        return Some(Endpoint { ip: Some(ip), ..default });
    }
    if let Some(port) = parsed(text.strip_prefix(':').unwrap_or(text)) {
        return Some(Endpoint { port, ..default });
    }
    // For `localhost:7000`, prefer the address that every client can use.
    let address = text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6)?;
    Some(Endpoint { ip: Some(address.ip()), port: address.port() })
}

pub fn web(text: &str, default: Endpoint) -> Option<Web> {
    if switch(text) == Some(false) {
        Some(Web::Off)
    } else {
        endpoint(text, default).map(Web::Chosen)
    }
}

fn ip(text: &str) -> Option<IpAddr> {
    parsed(text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text))
}
