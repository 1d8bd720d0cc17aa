//! Which address to tell the class.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::info;

use super::adapters;
use crate::web::Join;

/// How soon the board shows a move to another network.
const FOLLOW_INTERVAL: Duration = Duration::from_secs(3);

pub struct Hosts {
    pub game: SocketAddr,
    pub web: Option<SocketAddr>,
    pub public_host: Option<String>,
    pub public_url: Option<String>,
    /// This machine's addresses, the likeliest first.
    pub addresses: Vec<IpAddr>,
}

impl Hosts {
    pub fn join(&self) -> Join {
        let url = self.web.map(|web| self.url(web));
        Join::new(&self.host(self.game), self.game.port(), url)
    }

    fn url(&self, web: SocketAddr) -> String {
        if let Some(url) = &self.public_url {
            return url.clone();
        }
        let host = self.host(web);
        let port = web.port();
        let is_ipv6 = host.contains(':');
        if is_ipv6 { format!("http://[{host}]:{port}/") } else { format!("http://{host}:{port}/") }
    }

    /// The machine's other addresses that the game's port answers on.
    pub fn others(&self) -> Vec<String> {
        let shown = self.host(self.game);
        let mut others = Vec::new();
        for ip in self.reaching(self.game) {
            if !ip.is_loopback() && ip.to_string() != shown {
                others.push(ip.to_string());
            }
        }
        others
    }

    /// Whether only this machine can use the addresses that are shown.
    pub fn is_local_only(&self) -> bool {
        self.public_url.is_none()
            && self.host(self.game).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    /// Where a browser on this machine reaches the web port. Behind a proxy it is `None`: every
    /// request then seems to come from this machine, so none can be trusted for that.
    pub fn own_web_address(&self) -> Option<SocketAddr> {
        if self.public_url.is_some() {
            return None;
        }
        self.web.map(from_this_machine)
    }

    /// Keeps `shown` up to date, as when the teacher moves to a hotspot.
    pub async fn follow(mut self, shown: watch::Sender<Join>) -> Infallible {
        loop {
            sleep(FOLLOW_INTERVAL).await;
            // Windows can take a good part of a second to list its adapters.
            let Ok(Ok(addresses)) = spawn_blocking(adapters::addresses).await else { continue };
            if addresses == self.addresses {
                continue;
            }
            self.addresses = addresses;
            let join = self.join();
            let shown_before = shown.send_replace(join.clone());
            if join != shown_before {
                info!(url = join.url, command = join.telnet, "this machine's address has changed");
            }
        }
    }

    fn host(&self, listener: SocketAddr) -> String {
        match &self.public_host {
            Some(host) => host.clone(),
            None => self.reaching(listener)[0].to_string(),
        }
    }

    /// The addresses that lead to `listener`. There is always at least one.
    fn reaching(&self, listener: SocketAddr) -> Vec<IpAddr> {
        if !listener.ip().is_unspecified() {
            return vec![listener.ip()];
        }
        let mut addresses = self.addresses.clone();
        if listener.is_ipv4() {
            addresses.retain(IpAddr::is_ipv4);
        }
        addresses.push(Ipv4Addr::LOCALHOST.into());
        addresses
    }
}

/// Where a client on this machine reaches `listener`.
pub fn from_this_machine(listener: SocketAddr) -> SocketAddr {
    let is_everywhere = listener.ip().is_unspecified();
    if is_everywhere { (Ipv4Addr::LOCALHOST, listener.port()).into() } else { listener }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hosts(game: &str, web: &str) -> Hosts {
        Hosts {
            game: game.parse().unwrap(),
            web: web.parse().ok(),
            public_host: None,
            public_url: None,
            addresses: ["2001:db8::5", "10.0.0.5"].map(|ip| ip.parse().unwrap()).into(),
        }
    }

    #[test]
    fn an_ipv4_listener_is_never_shown_at_an_ipv6_address() {
        let hosts = hosts("0.0.0.0:7000", "off");
        assert_eq!((&*hosts.join().nc, hosts.others()), ("nc 10.0.0.5 7000", vec![]));
    }

    #[test]
    fn an_ipv6_host_gets_brackets_in_the_url_only() {
        let join = hosts("[::1]:7000", "[::1]:7080").join();
        assert_eq!([join.nc, join.url.unwrap()], ["nc ::1 7000", "http://[::1]:7080/"]);
    }
}
