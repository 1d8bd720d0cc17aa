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

/// Whatever `T` parses, which `allowed` lists: "ko or en".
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
    move |text| match text.replace(',', "").parse() {
        Ok(n) if range.contains(&n) && text.split(',').skip(1).all(|it| it.len() == 3) => Ok(n),
        _ => {
            let (least, most) = (range.start(), range.end());
            Err(bilingual!(
                "{least}부터 {most}까지의 정수",
                "a whole number from {least} to {most}"
            ))
        }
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
    switch(text).is_ok_and(|on| !on)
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
    let is_name = (1..=253).contains(&text.len())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    let host = ip(text).map(|ip| ip.to_string()).or_else(|| is_name.then(|| text.into()));
    host.ok_or(bilingual!(
        "포트와 http://를 뺀 호스트 이름이나 IP 주소",
        "a host name or an IP address, with no port and no http://"
    ))
}

/// A site's root, ending in a slash. The pages' own links start there, so no sub-path would work.
pub fn url(text: &str) -> Parsed<String> {
    let root = text.parse::<Uri>().ok().and_then(|url| {
        let port = url.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
        let scheme = url.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
        host(url.host()?).ok().and(Some(format!("{scheme}://{}{port}", url.host()?)))
    });
    match root.filter(|root| root.eq_ignore_ascii_case(text.trim_end_matches('/'))) {
        Some(root) => Ok(root + "/"),
        None => Err(bilingual!(
            "https://games.example처럼 뒤에 경로가 없는 주소",
            "an address such as https://games.example, with no path after it"
        )),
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
        // For `localhost:7000`, prefer the address that every client can use.
        let address = text.to_socket_addrs().into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
        address.map(|it| Endpoint { ip: Some(it.ip()), port: it.port() }).ok_or(bilingual!(
            "0부터 65535까지의 포트, 또는 127.0.0.1:{default_port} 같은 주소",
            "a port from 0 to 65535, or an address such as 127.0.0.1:{default_port} or [::1]:{default_port}"
        ))
    }
}

pub fn web(text: &str) -> Parsed<Web> {
    if is_off(text) {
        return Ok(Web::Off);
    }
    endpoint(WEB_PORT)(text)
        .map(Web::Chosen)
        .map_err(|Bilingual { ko, en }| bilingual!("off, {ko}", "off, {en}"))
}

fn ip(text: &str) -> Option<IpAddr> {
    text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text).parse().ok()
}
