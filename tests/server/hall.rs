//! A hall of phones that load the play page at the same moment.

use std::net::{Ipv4Addr, SocketAddr, TcpStream};

use socket2::{Domain, Socket, Type};

use crate::support::*;

const PHONES: u32 = 600;

/// A browser that keeps every connection open, and never tries anything twice.
struct Phone {
    address: Ipv4Addr,
    web: SocketAddr,
    connections: Vec<Client>,
}

impl Phone {
    fn connect(&self) -> TcpStream {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from((self.address, 0)).into()).unwrap();
        socket.connect(&self.web.into()).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.into()
    }

    fn request(&mut self, path: &str) {
        let mut connection = Client::new(self.connect());
        connection.send(format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.web));
        self.connections.push(connection);
    }

    fn response(&mut self) -> String {
        let (head, body) = self.connections.last_mut().unwrap().http_response();
        assert!(head.starts_with("HTTP/1.1 200"), "{head}");
        String::from_utf8(body).unwrap()
    }
}

/// What a page makes a browser fetch.
fn files_of(page: &str) -> Vec<String> {
    let paths = ["href=\"/assets/", "src=\"/assets/", "url(\"/assets/", "url(/assets/"]
        .iter()
        .flat_map(|start| page.split(start).skip(1))
        .map(|rest| format!("/assets/{}", rest.split(['"', ')']).next().unwrap()));
    paths.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// Every phone takes each step before any takes the next.
fn all_get_a_game(server: &Server, address: impl Fn(u32) -> Ipv4Addr) {
    let web = server.web.unwrap();
    let files = files_of(&server.get("/"));
    assert!(files.len() <= 1, "the page needs more than its icon: {files:?}");
    let mut phones: Vec<_> =
        (0..PHONES).map(|n| Phone { address: address(n), web, connections: Vec::new() }).collect();
    for phone in &mut phones {
        // Browsers open a spare connection, in case they need it.
        phone.connections.push(Client::new(phone.connect()));
        phone.request("/");
    }
    phones.iter_mut().for_each(|phone| assert!(phone.response().ends_with("</html>\n")));
    for file in &files {
        phones.iter_mut().for_each(|phone| phone.request(file));
        phones.iter_mut().for_each(|phone| drop(phone.response()));
    }
    let join =
        |phone: &Phone| tungstenite::client(format!("ws://{web}/ws"), phone.connect()).unwrap();
    let mut sockets: Vec<_> = phones.iter().map(|phone| join(phone).0).collect();
    sockets.iter_mut().for_each(|socket| socket.send("1".into()).unwrap());
    for socket in &mut sockets {
        assert!(socket.read().unwrap().to_text().unwrap().ends_with(MENU));
        assert!(socket.read().unwrap().to_text().unwrap().ends_with(GUESS));
    }
    assert_eq!(server.metric("players"), u64::from(PHONES));
}

fn own_address(phone: u32) -> Ipv4Addr {
    Ipv4Addr::from_bits(Ipv4Addr::new(127, 1, 0, 1).to_bits() + phone)
}

#[test]
fn from_one_address() {
    all_get_a_game(&Server::start(&[]), |_| Ipv4Addr::LOCALHOST);
}

#[test]
fn from_many_addresses() {
    all_get_a_game(&Server::start(&[]), own_address);
}

/// These files leave room for 512 HTTP connections, so phones have to take turns.
#[test]
fn under_a_low_limit_on_open_files() {
    let mut limited = command("sh");
    limited.args(["-c", r#"ulimit -n 4096 && exec "$@""#, "sh", BINARY]).args(ON_ANY_PORTS);
    all_get_a_game(&Server::spawn(&mut limited).reading_log(), own_address);
}
