//! Listening sockets, for the game's port and the web's.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tracing::warn;

use crate::os;

/// Left alone, the kernel buffers megabytes for a client that never reads, and the write
/// deadline would start minutes late.
const SEND_BUFFER_BYTES: usize = 16 * 1024;
/// A closed laptop sends no FIN. TCP keepalive probes a silent peer, and four unanswered probes
/// end the connection at [`DEAD_PEER_TIME`].
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(60))
    .with_interval(Duration::from_secs(15))
    .with_retries(4);
const DEAD_PEER_TIME: Duration = Duration::from_secs(120);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Where to listen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endpoint {
    /// `None` is every address: IPv4, and IPv6 where the machine has it.
    pub ip: Option<IpAddr>,
    pub port: u16,
}

pub struct Listener {
    socket: TcpListener,
    pub address: SocketAddr,
    /// Whether the last accept failed. A run of failures is logged only once.
    failing: bool,
}

impl Listener {
    pub fn bind(Endpoint { ip, port }: Endpoint) -> io::Result<Self> {
        if ip.is_none_or(|ip| ip.is_unspecified()) {
            ensure_free_on_ipv4(port)?;
        }
        let socket = match ip {
            Some(ip) => listen(SocketAddr::new(ip, port))?,
            None => listen_on_every_address(port)?,
        };
        Ok(Self { address: socket.local_addr()?, socket, failing: false })
    }

    /// Waits for the next client. After an error, usually EMFILE (too many open files), it tries again.
    pub async fn accept(&mut self) -> (TcpStream, SocketAddr) {
        loop {
            match self.socket.accept().await {
                Ok((stream, peer)) => {
                    self.failing = false;
                    // On a socket that takes both, an IPv4 client comes as ::ffff:a.b.c.d.
                    return (stream, SocketAddr::new(peer.ip().to_canonical(), peer.port()));
                }
                Err(error) if client_has_gone(&error) => {}
                Err(error) => {
                    if !self.failing {
                        self.failing = true;
                        warn!(%error, port = self.address.port(), "cannot accept connections for now; games go on");
                    }
                    tokio::time::sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }
}

fn client_has_gone(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset)
}

/// macOS and Windows let a listener on every address start beside another program's narrower one,
/// which then takes the clients. They do refuse a second socket on the very same address, so this
/// tries the two addresses that such a program is likely to have.
fn ensure_free_on_ipv4(port: u16) -> io::Result<()> {
    for ip in [Ipv4Addr::UNSPECIFIED, Ipv4Addr::LOCALHOST] {
        let probe = Socket::new(Domain::IPV4, Type::STREAM, None)?;
        probe.set_reuse_address(os::REUSE_ADDRESS)?;
        if let Err(error) = probe.bind(&SocketAddr::from((ip, port)).into())
            && error.kind() == ErrorKind::AddrInUse
        {
            return Err(error);
        }
    }
    Ok(())
}

/// An IPv6 socket takes IPv4 clients too. A machine without IPv6 gets an IPv4 socket instead.
fn listen_on_every_address(port: u16) -> io::Result<TcpListener> {
    match listen((Ipv6Addr::UNSPECIFIED, port).into()) {
        Ok(listener) => Ok(listener),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        Err(_) => listen((Ipv4Addr::UNSPECIFIED, port).into()),
    }
}

/// Accepted sockets inherit these options, which saves system calls for each.
fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(os::REUSE_ADDRESS)?;
    socket.set_tcp_nodelay(true)?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    // Older Windows and Wine refuse the number of probes, and then send their own number.
    let _ = socket.set_tcp_keepalive(&KEEPALIVE);
    // Keepalive sends no probe while a reply or a notice waits to be acknowledged, so that wait
    // needs a limit of its own.
    os::limit_waiting_data(&socket, DEAD_PEER_TIME, SEND_BUFFER_BYTES as u32)?;
    // Telnet's Synch is urgent data, and would otherwise lose a byte.
    socket.set_out_of_band_inline(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(os::LISTEN_BACKLOG)?;
    TcpListener::from_std(socket.into())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use socket2::SockRef;

    use super::*;

    #[tokio::test]
    async fn an_accepted_socket_gives_a_dead_peer_two_minutes() {
        let endpoint = Endpoint { ip: Some(Ipv4Addr::LOCALHOST.into()), port: 0 };
        let mut listener = Listener::bind(endpoint).unwrap();
        let _client = TcpStream::connect(listener.address).await.unwrap();
        let (stream, _) = listener.accept().await;
        let socket = SockRef::from(&stream);
        assert!(socket.keepalive().unwrap());
        let probing =
            socket.tcp_keepalive_interval().unwrap() * socket.tcp_keepalive_retries().unwrap();
        assert_eq!(socket.tcp_keepalive_time().unwrap() + probing, DEAD_PEER_TIME);
        assert_eq!(socket.tcp_user_timeout().unwrap(), Some(DEAD_PEER_TIME));
    }
}
