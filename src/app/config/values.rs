//! Parsers for a setting's text. Each error completes the sentence "it must be ...".

use std::fmt::Display;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use axum::http::Uri;

use crate::bilingual::{Bilingual, bilingual};
use crate::game::baseball::Inning;
use crate::net::listener::Endpoint;

pub const WEB_PORT: u16 = 7080;

type Parsed<T> = Result<T, Bilingual>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Web {
    Off,
    /// Nobody asked for this address, so the server can do without it.
    Default(Endpoint),
    Chosen(Endpoint),
}

/// Accepts whatever `T` parses. `allowed` lists those values for the error, as in "ko or en".
pub fn one_of<T: FromStr>(allowed: &'static str) -> impl Fn(&str) -> Parsed<T> + Clone {
    move |text| {
        text.parse()
            .map_err(|_| Bilingual { ko: allowed.replace(" or ", " 또는 "), en: allowed.into() })
    }
}

/// A number in `range`, which may be written `10,000`.
pub fn number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Parsed<T> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let commas_mark_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
        if commas_mark_thousands
            && let Ok(number) = text.replace(',', "").parse()
            && range.contains(&number)
        {
            return Ok(number);
        }
        let least = range.start();
        let most = range.end();
        Err(bilingual!("{least}부터 {most}까지의 정수", "a whole number from {least} to {most}"))
    }
}

pub fn switch(text: &str) -> Parsed<bool> {
    match text.to_lowercase().as_str() {
        "on" | "true" => Ok(true),
        "off" | "false" => Ok(false),
        _ => Err(bilingual!("on 또는 off", "on or off")),
    }
}

pub fn is_off(text: &str) -> bool {
    matches!(switch(text), Ok(false))
}

pub fn path(text: &str) -> Parsed<PathBuf> {
    if text.is_empty() || text.contains(char::is_control) {
        return Err(bilingual!(
            "탭 같은 제어 문자가 없는 파일 경로",
            "a file's path, with no control character such as a tab"
        ));
    }
    Ok(text.into())
}

pub fn secret(text: &str) -> Parsed<Inning> {
    text.parse().map_err(|_| {
        bilingual!(
            "1부터 9까지의 서로 다른 세 숫자(예: 713)",
            "three different digits from 1 to 9, such as 713"
        )
    })
}

pub fn host(text: &str) -> Parsed<String> {
    if let Some(ip) = ip(text) {
        return Ok(ip.to_string());
    }
    let is_name = (1..=253).contains(&text.len())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    if is_name {
        return Ok(text.into());
    }
    Err(bilingual!(
        "포트와 http://를 뺀 호스트 이름이나 IP 주소",
        "a host name or an IP address, with no port and no http://"
    ))
}

/// A site's root, ending in a slash. The pages' own links start there, so no sub-path would work.
pub fn url(text: &str) -> Parsed<String> {
    if let Some(origin) = origin(text)
        && origin.eq_ignore_ascii_case(text.trim_end_matches('/'))
    {
        return Ok(origin + "/");
    }
    Err(bilingual!(
        "https://games.example처럼 뒤에 경로가 없는 주소",
        "an address such as https://games.example, with no path after it"
    ))
}

/// The scheme, the host and any port of a web address, without whatever else it has.
fn origin(text: &str) -> Option<String> {
    let url: Uri = text.parse().ok()?;
    let scheme = url.scheme_str()?;
    let name = url.host()?;
    if !matches!(scheme, "http" | "https") || host(name).is_err() {
        return None;
    }
    match url.port_u16() {
        Some(port) => Some(format!("{scheme}://{name}:{port}")),
        None => Some(format!("{scheme}://{name}")),
    }
}

/// A port, an address or both.
pub fn endpoint(default_port: u16) -> impl Fn(&str) -> Parsed<Endpoint> + Clone {
    move |text| {
        if let Some(ip) = ip(text) {
            return Ok(Endpoint { ip: Some(ip), port: default_port });
        }
        if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse() {
            return Ok(Endpoint { ip: None, port });
        }
        // A name such as `localhost` may have several addresses. Every client can use an IPv4 one.
        if let Ok(addresses) = text.to_socket_addrs()
            && let Some(address) = addresses.min_by_key(SocketAddr::is_ipv6)
        {
            return Ok(Endpoint { ip: Some(address.ip()), port: address.port() });
        }
        Err(bilingual!(
            "0부터 65535까지의 포트, 또는 127.0.0.1:{default_port} 같은 주소",
            "a port from 0 to 65535, or an address such as 127.0.0.1:{default_port} or [::1]:{default_port}"
        ))
    }
}

pub fn web(text: &str) -> Parsed<Web> {
    if is_off(text) {
        return Ok(Web::Off);
    }
    let parse_endpoint = endpoint(WEB_PORT);
    match parse_endpoint(text) {
        Ok(endpoint) => Ok(Web::Chosen(endpoint)),
        Err(Bilingual { ko, en }) => Err(bilingual!("off, {ko}", "off, {en}")),
    }
}

/// An IP address, which may be in brackets, as `[::1]` is.
fn ip(text: &str) -> Option<IpAddr> {
    let in_brackets = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
    in_brackets.unwrap_or(text).parse().ok()
}
