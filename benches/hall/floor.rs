//! The floor: a mio loop that plays no game. One read and one write for each line.

use std::io::{Read, Write};
use std::net::SocketAddr;

use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};
use socket2::{Domain, Socket, Type};

const REPLY: &str = "1스트라이크 1볼\r\n숫자를 입력해주세요:";
const LISTENER: Token = Token(usize::MAX);

/// Prints its address, and serves until it is killed.
pub fn serve() -> ! {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_tcp_nodelay(true).unwrap();
    socket.set_nonblocking(true).unwrap();
    socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    socket.listen(65_535).unwrap();
    let mut listener = TcpListener::from_std(socket.into());
    println!("\"{}\"", listener.local_addr().unwrap());

    let (mut poll, mut events) = (Poll::new().unwrap(), Events::with_capacity(1024));
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE).unwrap();
    let (mut clients, mut input) = (Vec::new(), [0; 64]);
    loop {
        poll.poll(&mut events, None).unwrap();
        for event in &events {
            if event.token() == LISTENER {
                while let Ok((mut client, _)) = listener.accept() {
                    poll.registry()
                        .register(&mut client, Token(clients.len()), Interest::READABLE)
                        .unwrap();
                    client.write_all(REPLY.as_bytes()).unwrap();
                    clients.push(client);
                }
            } else if let Ok(1..) = clients[event.token().0].read(&mut input) {
                // The load keeps one line in flight. At the end of a run this finds it gone.
                let _ = clients[event.token().0].write(REPLY.as_bytes());
            }
        }
    }
}
