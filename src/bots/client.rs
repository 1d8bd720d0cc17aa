//! Finding a server, connecting to it and waiting for it, as the bots and the checker both do.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::net::{TcpSocket, lookup_host};
use tokio::time::timeout;

const LOOKUP_PATIENCE: Duration = Duration::from_secs(10);

/// Every address that `HOST:PORT` stands for, of which there is at least one. IPv4 comes first,
/// since many servers listen on nothing else.
pub async fn resolve(host_and_port: &str) -> Result<Vec<SocketAddr>> {
    let found = within(LOOKUP_PATIENCE, lookup_host(host_and_port)).await.with_context(|| {
        format!("the address is {host_and_port:?}; it must be HOST:PORT, such as 127.0.0.1:7000")
    })?;
    let mut addresses: Vec<SocketAddr> = found.collect();
    ensure!(!addresses.is_empty(), "{host_and_port} has no address");
    addresses.sort_by_key(SocketAddr::is_ipv6);
    Ok(addresses)
}

/// A socket that can connect to `address`, and that sends each write at once.
pub fn socket_for(address: SocketAddr) -> io::Result<TcpSocket> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_nodelay(true)?;
    Ok(socket)
}

/// Waits for `work` as long as `patience`, and then fails with [`ErrorKind::TimedOut`].
pub async fn within<T>(
    patience: Duration,
    work: impl Future<Output = io::Result<T>>,
) -> io::Result<T> {
    match timeout(patience, work).await {
        Ok(result) => result,
        Err(_) => {
            let message = format!("no answer in {} s", patience.as_secs_f32());
            Err(io::Error::new(ErrorKind::TimedOut, message))
        }
    }
}
