//! Lists this machine's addresses, starting with the one that students most likely can reach.

use std::io;
use std::net::IpAddr;

use route_manager::RouteManager;

use crate::os;

/// How the adapters of containers, virtual machines and VPNs are usually named.
const VIRTUAL_NAMES: [&str; 10] =
    ["docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tap"];
/// How the hardware addresses of VirtualBox's and VMware's host-only adapters start. Windows
/// names such an adapter "Ethernet 3".
const HOST_ONLY_MACS: [&[u8]; 2] = [&[0x0a, 0x00, 0x27], &[0x00, 0x50, 0x56, 0xc0]];

struct Adapter {
    name: String,
    ip: IpAddr,
    /// A tunnel or a point-to-point link has no hardware address.
    mac: Option<[u8; 6]>,
    /// The metric of its default route, if it has one. The system prefers the lowest.
    default_route: Option<u32>,
}

impl Adapter {
    fn is_virtual(&self) -> bool {
        let Some(mac) = self.mac else {
            return true;
        };
        let name = self.name.to_lowercase();
        VIRTUAL_NAMES.iter().any(|start| name.starts_with(start))
            || HOST_ONLY_MACS.iter().any(|start| mac.starts_with(start))
    }
}

/// Reads the system's tables. Nothing is sent, so this works in a room with no internet.
pub fn addresses() -> io::Result<Vec<IpAddr>> {
    // A sandbox may hide the routes. The adapters can still be ranked without them.
    let routes = RouteManager::new().and_then(|mut table| table.list()).unwrap_or_default();
    let default_route = |index| {
        let defaults = routes.iter().filter(|it| it.prefix() == 0 && it.if_index() == index);
        defaults.map(os::route_metric).min()
    };
    let mut adapters = Vec::new();
    for interface in if_addrs::get_if_addrs()? {
        if !interface.is_oper_up() || interface.is_loopback() || interface.is_link_local() {
            continue;
        }
        let mac = if interface.is_p2p { None } else { interface.mac_addr };
        adapters.push(Adapter {
            ip: interface.ip(),
            mac: mac.map(|mac| mac.octets()),
            default_route: default_route(interface.index),
            name: interface.name,
        });
    }
    Ok(likeliest_first(adapters))
}

/// Prefers a real adapter, then IPv4, and then the best default route. The route counts least,
/// because a VPN often takes it.
fn likeliest_first(mut adapters: Vec<Adapter>) -> Vec<IpAddr> {
    adapters.sort_by_key(|it| {
        (it.is_virtual(), it.ip.is_ipv6(), it.default_route.is_none(), it.default_route)
    });
    adapters.into_iter().map(|it| it.ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rooms_adapter_is_chosen_over_one_listed_before_it() {
        let real = Some([0x3c, 0x22, 0xfb, 1, 2, 3]);
        let virtualbox = Some([0x0a, 0x00, 0x27, 0, 0, 9]);
        for (other, room) in [
            (("Ethernet 3", "192.168.56.1", virtualbox, None), ("Wi-Fi", real, None)),
            (("Ethernet 2", "10.1.1.1", real, None), ("Wi-Fi", real, Some(0))),
            (("wlan0", "10.1.1.1", real, Some(600)), ("eth0", real, Some(100))),
            (("wg0", "10.8.0.2", None, Some(0)), ("wlan0", real, Some(600))),
            (("ppp0", "10.64.0.2", None, Some(0)), ("eth0", real, None)),
            (("docker0", "172.17.0.1", real, None), ("wlan0", real, None)),
            (("wlan0", "2001:db8::5", real, Some(0)), ("wlan0", real, Some(0))),
            (("vEthernet (WSL)", "172.20.0.1", real, None), ("vEthernet (Lab)", real, Some(0))),
        ] {
            let adapters = [other, (room.0, "192.168.0.5", room.1, room.2)].map(
                |(name, ip, mac, default_route)| Adapter {
                    name: name.into(),
                    ip: ip.parse().unwrap(),
                    mac,
                    default_route,
                },
            );
            assert_eq!(likeliest_first(adapters.into())[0].to_string(), "192.168.0.5", "{other:?}");
        }
    }
}
