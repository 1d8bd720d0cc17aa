//! Which address to tell the class.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// Interfaces of containers, virtual machines and VPNs, which the room seldom reaches.
const VIRTUAL: [&str; 12] = [
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "tun",
    "utun",
    "tailscale",
];

pub struct Hosts {
    game_host: String,
    game_port: u16,
    web: Option<(String, u16)>,
    /// The machine's other addresses that the game's port answers on.
    pub others: Vec<String>,
    /// Whether only this machine can use the address that is shown.
    pub local_only: bool,
}

impl Hosts {
    pub fn find(public_host: Option<&str>, game: SocketAddr, web: Option<SocketAddr>) -> Self {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable = interfaces
            .iter()
            .filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local());
        let addresses = likeliest_first(usable.map(|it| (it.name.as_str(), it.ip())).collect());
        let host = |listener| {
            public_host.map_or_else(|| reaching(listener, &addresses)[0].to_string(), String::from)
        };
        let game_host = host(game);
        let own = reaching(game, &addresses).into_iter().filter(|ip| !ip.is_loopback());
        Self {
            others: own.map(|ip| ip.to_string()).filter(|other| *other != game_host).collect(),
            local_only: game_host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()),
            web: web.map(|web| (host(web), web.port())),
            game_host,
            game_port: game.port(),
        }
    }

    /// The command that connects with `program`.
    pub fn command(&self, program: &str) -> String {
        format!("{program} {} {}", self.game_host, self.game_port)
    }

    /// The play page's address, ending in a slash.
    pub fn url(&self) -> Option<String> {
        self.web.as_ref().map(|(host, port)| match host.contains(':') {
            true => format!("http://[{host}]:{port}/"),
            false => format!("http://{host}:{port}/"),
        })
    }
}

fn likeliest_first(mut interfaces: Vec<(&str, IpAddr)>) -> Vec<IpAddr> {
    let is_virtual =
        |name: &str| VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
    interfaces.sort_by_key(|&(name, ip)| (is_virtual(name), ip.is_ipv6()));
    interfaces.into_iter().map(|(_, ip)| ip).collect()
}

/// The addresses that lead to `listener`. There is always one.
fn reaching(listener: SocketAddr, addresses: &[IpAddr]) -> Vec<IpAddr> {
    if !listener.ip().is_unspecified() {
        return vec![listener.ip()];
    }
    let answered = addresses.iter().copied().filter(|ip| ip.is_ipv4() || listener.is_ipv6());
    answered.chain([Ipv4Addr::LOCALHOST.into()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rooms_network_comes_before_a_containers() {
        let [docker, v6, wifi] =
            ["172.17.0.1", "2001:db8::5", "192.168.0.5"].map(|ip| ip.parse().unwrap());
        let addresses = likeliest_first(vec![("docker0", docker), ("wlan0", v6), ("wlan0", wifi)]);
        assert_eq!(addresses, [wifi, v6, docker]);
        assert!(!reaching("0.0.0.0:7000".parse().unwrap(), &addresses).contains(&v6));
    }

    #[test]
    fn an_ipv6_host_gets_brackets_in_the_url_only() {
        let hosts = Hosts::find(None, "[::1]:7000".parse().unwrap(), "[::1]:7080".parse().ok());
        assert_eq!(hosts.command("nc"), "nc ::1 7000");
        assert_eq!(hosts.url().unwrap(), "http://[::1]:7080/");
    }
}
