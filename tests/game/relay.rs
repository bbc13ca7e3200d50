//! A bad connection on loopback: 150 ms there and back, with jitter, reordering and 5% loss.

use std::{
    collections::BTreeMap,
    net::{SocketAddr, UdpSocket},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// It stops when dropped.
pub struct Relay {
    pub port: u16,
    /// Offered to it, toward the host and from it.
    bytes: Arc<[AtomicUsize; 2]>,
}

impl Relay {
    pub fn to(port: &str) -> Self {
        let host: SocketAddr = format!("127.0.0.1:{port}").parse().unwrap();
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        let relay = Self { port: socket.local_addr().unwrap().port(), bytes: Arc::default() };
        let counts = Arc::downgrade(&relay.bytes);
        thread::spawn(move || {
            let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
            let mut guest = host;
            let mut held = BTreeMap::new();
            let mut buffer = [0; 2_000];
            while let Some(counts) = counts.upgrade() {
                if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    guest = if from == host { guest } else { from };
                    counts[usize::from(from == host)].fetch_add(length, Relaxed);
                    // Packets leave 50 ms apart, so this much jitter reorders some.
                    let due = Instant::now() + Duration::from_micros(dice.random_range(35_000..115_000));
                    if !dice.random_bool(0.05) {
                        held.insert(
                            due,
                            (if from == host { guest } else { host }, buffer[..length].to_vec()),
                        );
                    }
                }
                for (_, (to, packet)) in held.extract_if(..Instant::now(), |_, _| true) {
                    let _ = socket.send_to(&packet, to);
                }
            }
        });
        relay
    }

    pub fn bytes(&self) -> [usize; 2] {
        [0, 1].map(|way| self.bytes[way].load(Relaxed))
    }
}
