//! A bad connection on loopback: 150 ms there and back, with jitter, reordering and 5% loss.

use std::{
    collections::{BTreeMap, HashMap},
    net::{SocketAddr, UdpSocket},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// It stops when dropped.
pub struct Relay {
    pub port: u16,
    state: Arc<Mutex<RelayState>>,
}

#[derive(Default)]
struct RelayState {
    /// Offered to it, toward the host and from it.
    bytes: [usize; 2],
    packets: usize,
    dark_until: Option<Instant>,
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

impl Relay {
    pub fn to(port: &str) -> Self {
        let host: SocketAddr = format!("127.0.0.1:{port}").parse().unwrap();
        let front = socket();
        let relay = Self { port: front.local_addr().unwrap().port(), state: Arc::default() };
        let state = Arc::downgrade(&relay.state);
        thread::spawn(move || {
            let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
            // As behind a router, each guest reaches the host from a port of its own.
            let mut backs = HashMap::new();
            let mut held = BTreeMap::new();
            let mut buffer = [0; 2_000];
            while let Some(state) = state.upgrade() {
                let mut arrived = Vec::new();
                while let Ok((length, guest)) = front.recv_from(&mut buffer) {
                    backs.entry(guest).or_insert_with(socket);
                    arrived.push((guest, false, buffer[..length].to_vec()));
                }
                for (&guest, back) in &backs {
                    while let Ok(length) = back.recv(&mut buffer) {
                        arrived.push((guest, true, buffer[..length].to_vec()));
                    }
                }
                for (guest, is_from_the_host, packet) in arrived {
                    let mut state = state.lock().unwrap();
                    state.bytes[usize::from(is_from_the_host)] += packet.len();
                    state.packets += 1;
                    // Packets leave 50 ms apart, so this much jitter reorders some.
                    let due = Instant::now() + Duration::from_micros(dice.random_range(35_000..115_000));
                    if !dice.random_bool(0.05) && state.dark_until.is_none_or(|end| Instant::now() > end) {
                        held.insert(due, (guest, is_from_the_host, packet));
                    }
                }
                for (_, (guest, is_from_the_host, packet)) in held.extract_if(..Instant::now(), |_, _| true) {
                    let _ = if is_from_the_host {
                        front.send_to(&packet, guest)
                    } else {
                        backs[&guest].send_to(&packet, host)
                    };
                }
                thread::sleep(Duration::from_millis(1));
            }
        });
        relay
    }

    pub fn bytes(&self) -> [usize; 2] {
        self.state.lock().unwrap().bytes
    }

    /// Waits until it has been offered this many packets in all.
    pub fn wait_for_packets(&self, count: usize) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while self.state.lock().unwrap().packets < count {
            assert!(Instant::now() < deadline, "gave up waiting for packets");
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Loses every packet for this long.
    pub fn black_out_for(&self, seconds: u64) {
        self.state.lock().unwrap().dark_until = Some(Instant::now() + Duration::from_secs(seconds));
    }
}
