use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Instant,
};

use dragons_hollow::bench::{Controls, Flight, Seat, Source};

use crate::{relay::Relay, seconds};

/// With both guns firing, and saucers escaping and dying.
pub fn tick(saucers: usize) -> f64 {
    let level = format!("Saucer(mortal: false, most: {saucers}, waves: [(count: {saucers})])");
    let mut flight = Flight::new(&Source::new("bench.ron", level).parse_raid().unwrap(), 0, &Seat::BOTH);
    let firing = Controls { fire: Controls::STRAIGHT_AHEAD, ..Controls::default() };
    seconds(|| (0..600).for_each(|_| flight.step([firing; 2])))
}

/// In the busier direction, between two bots on that level, over the tests' bad connection.
pub fn bytes_a_second(level: &str) -> f64 {
    const SECONDS: u32 = 100;
    let hollow = |options: String| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hollow"));
        command.args(format!("saucer --headless --bot {options}").split(' '));
        command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let mut host = hollow(format!("{level} --bind 127.0.0.1 -p 0 --seed 1 --ticks {}", 30 * SECONDS));
    let line = BufReader::new(host.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let relay = Relay::to(line.rsplit(' ').next().unwrap());
    let guest = hollow(format!("-c -a 127.0.0.1 -p {}", relay.port));
    relay.wait_for_packets(1);
    let began = Instant::now();
    for mut side in [guest, host] {
        assert!(side.wait().unwrap().success());
    }
    relay.bytes().into_iter().max().unwrap() as f64 / began.elapsed().as_secs_f64()
}
