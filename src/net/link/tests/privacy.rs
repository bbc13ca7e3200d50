//! What can be had from the packets, and from calling without the password.

use renetcode::{
    ClientAuthentication, NetcodeClient, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult,
};

use super::*;
use crate::{
    level_file::Source,
    net::{
        link::{exchange::host::MOST_CALLS, listener::Listener, socket::PROTOCOL_ID},
        saucer::{MODE, Mission, Pilot, embark},
    },
};

const PASSWORD: &str = "swordfish";
const LEVEL: &str = r#"Saucer(name: "A Secret Sky", waves: [])"#;

/// Plays until the guest has the host's level. Returns the host, which keeps the seat, and the relay with its recording.
fn recorded_game() -> (App, ManualRelay) {
    let (mut host, mut guest) = (app(), app());
    for (app, level, end) in [(&mut host, LEVEL, LinkEnd::Host), (&mut guest, "Saucer()", LinkEnd::Guest)] {
        let mission = Mission::new(&Source::new("a.ron", level.into())).unwrap();
        embark(app.world_mut(), mission.over_the_link(end, Pilot::Idle));
    }
    host.world_mut().resource_mut::<Patience>().own = Some(Duration::MAX);
    dial(&mut host, None, Terms::new(MODE, PASSWORD));
    let mut relay = ManualRelay::between(&host, &mut guest, Terms::new(MODE, PASSWORD));
    until([&mut host, &mut guest], |[_, guest]| {
        relay.carry(&[LinkEnd::Host, LinkEnd::Guest]);
        guest.world().resource::<Mission>().text == LEVEL
    });
    (host, relay)
}

/// Makes a client as the releases without encryption did, under a key of zeros.
fn unencrypted_client(server_addr: SocketAddr) -> NetcodeClient {
    let authentication = ClientAuthentication::Unsecure {
        protocol_id: PROTOCOL_ID,
        client_id: 7,
        server_addr,
        user_data: None,
    };
    NetcodeClient::new(Duration::ZERO, authentication).unwrap()
}

/// Netcode's packets are sealed with keys that are inside its request. So they can be read if and only if that can.
fn opens_under_a_key_of_zeros(packet: &[u8], from: SocketAddr) -> bool {
    let mut server = NetcodeServer::new(ServerConfig {
        current_time: Duration::ZERO,
        max_clients: 1,
        protocol_id: PROTOCOL_ID,
        public_addresses: Vec::new(),
        authentication: ServerAuthentication::Unsecure,
    });
    server.process_packet(from, &mut packet.to_vec()) != ServerResult::None
}

#[test]
fn a_recording_shows_neither_the_password_nor_the_level_even_under_a_key_of_zeros() {
    let (_, ManualRelay { recording, host, .. }) = recorded_game();
    for (_, packet) in &recording {
        for secret in [PASSWORD, "Secret Sky", MODE] {
            assert!(!packet.windows(secret.len()).any(|bytes| bytes == secret.as_bytes()), "{secret}");
        }
        assert!(!opens_under_a_key_of_zeros(packet, host));
    }
    assert!(recording.iter().any(|(_, packet)| packet.starts_with(b"\0NETCODE")));
    let mut older = unencrypted_client(host);
    assert!(opens_under_a_key_of_zeros(older.update(Duration::ZERO).unwrap().0, host));
}

#[test]
fn replaying_a_recording_admits_no_one_from_the_same_address_or_another() {
    let (mut first_host, relay) = recorded_game();
    until([&mut first_host], |[host]| link(host) == Link::Dropped);
    first_host.world_mut().resource_mut::<Absence>().is_seat_open = true;
    let mut second_host = app();
    dial(&mut second_host, None, Terms::new(MODE, PASSWORD));
    for (host, expected) in [(&mut first_host, Link::Dropped), (&mut second_host, Link::Listening)] {
        for socket in [&relay.socket, &UdpSocket::bind("127.0.0.1:0").unwrap()] {
            for (_, packet) in relay.recording.iter().filter(|(sender, _)| *sender == LinkEnd::Guest) {
                socket.send_to(packet, ("127.0.0.1", port(host))).unwrap();
                host.update();
                host.update();
                assert_eq!(link(host), expected);
            }
        }
    }
}

#[test]
fn wrong_guesses_are_slowed_and_the_right_password_then_still_works() {
    let mut host = app();
    dial(&mut host, None, Terms::new("Chess", PASSWORD));
    for guess in 0..8 {
        assert!(
            refusal(&call(&mut host, Terms::new("Chess", &guess.to_string()))).contains("wrong password")
        );
    }
    assert!(host.world().resource::<Time<Real>>().elapsed() >= Duration::from_secs(10));
    assert_eq!(link(&call(&mut host, Terms::new("Chess", PASSWORD))), Link::Joined);
}

#[test]
fn callers_who_never_finish_are_forgotten_and_keep_no_one_out() {
    let (mut host, mut guest) = (app(), app());
    dial(&mut host, None, Terms::new("Chess", PASSWORD));
    let mut relay = ManualRelay::between(&host, &mut guest, Terms::new("Chess", PASSWORD));
    until([&mut guest], |_| {
        relay.carry(&[]);
        !relay.recording.is_empty()
    });
    let (_, knock) = &relay.recording[0];
    let doorkeeper = &mut host.world_mut().resource_mut::<Listener>().into_inner().doorkeeper;
    for port in 1..=MOST_CALLS as u16 + 99 {
        doorkeeper.begin_a_frame();
        assert!(doorkeeper.answer(([127, 0, 0, 2], port).into(), knock, Duration::ZERO, |_| None).is_some());
    }
    assert_eq!(doorkeeper.calls(), MOST_CALLS);
    assert_eq!(link(&call(&mut host, Terms::new("Chess", PASSWORD))), Link::Joined);
}

#[test]
fn a_guest_without_encryption_is_told_of_the_versions_and_is_not_admitted() {
    let mut host = app();
    dial(&mut host, None, Terms::new("Chess", ""));
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    let mut older = unencrypted_client(host.world().resource::<HostAddress>().0);
    until([&mut host], |_| {
        if let Some((packet, address)) = older.update(Duration::from_millis(1)) {
            socket.send_to(packet, address).unwrap();
        }
        let mut buffer = [0; 2_000];
        let heard =
            socket.recv(&mut buffer).ok().and_then(|length| older.process_packet(&mut buffer[..length]));
        heard.is_some_and(|verdict| verdict.ends_with(&[1, 0]))
    });
    assert_eq!(link(&host), Link::Listening);
}

#[test]
fn a_host_without_encryption_is_told_from_nobody() {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    let (mut guest, port, terms) = (app(), socket.local_addr().unwrap().port(), Terms::new("Chess", ""));
    open(
        guest.world_mut(),
        Call { end: LinkEnd::Guest, address: "127.0.0.1".into(), port, terms, listed_as: None },
    )
    .unwrap();
    until([&mut guest], |[guest]| {
        let mut buffer = [0; 2_000];
        if let Ok((length, from)) = socket.recv_from(&mut buffer)
            && opens_under_a_key_of_zeros(&buffer[..length], from)
        {
            socket.send_to(b"its challenge", from).unwrap();
        }
        link(guest) != Link::Calling
    });
    assert!(refusal(&guest).contains("another version"));
}
