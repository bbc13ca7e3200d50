//! `saucer`, between real processes.

use std::{
    fs::File,
    io::{Read, Write},
    net::{TcpStream, UdpSocket},
    process::{Command, Stdio},
    thread,
};

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::json;

use crate::{
    peers::{Peer, joining},
    relay::Relay,
    support::{Scratch, command, hollow, json_lines, refusal, wait_for},
};

/// Much happens in a few seconds: shots, kills, escapes and new saucers.
const BRISK: &str =
    "Saucer(mortal: false, reload: 8, waves: [(count: 12, at: (83, 0), to: (99, 22), pace: 1)])";
/// One saucer, which hits the first ship on tick 72.
const DOOMED: &str = "Saucer(nukes: 0, waves: [(count: 1, at: (83, 5), pace: 1)])";

#[test]
fn over_a_bad_connection_both_sides_end_alike() {
    let scratch = Scratch::new();
    let (host, port) = Peer::host(&format!("saucer {} --bot --ticks 180", scratch.write("a.ron", BRISK)));
    let relay = Relay::to(&port);
    let (guest, host) = (Peer::guest("saucer --bot", relay.port).result(), host.result());
    assert_eq!(guest, host);
    assert_eq!(json!([host["outcome"], host["ticks"], host["players"]]), json!(["stopped", 180, 2]));
    assert!(host["score"].as_u64() > Some(50) && relay.bytes()[0] > 0, "{host}");
}

#[test]
fn a_crash_ends_it_for_both_though_junk_floods_the_host() {
    let scratch = Scratch::new();
    let (host, port) = Peer::host(&format!("saucer {}", scratch.write("a.ron", DOOMED)));
    let ending = json!({"outcome": "game-over", "ticks": 72, "score": 2, "saucers": 1, "players": 1});
    thread::scope(|scope| {
        let guest = scope.spawn(|| Peer::guest("saucer", &port).result());
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
        wait_for("the guest to finish", || {
            for _ in 0..40 {
                let mut junk = vec![0; dice.random_range(0..1_500)];
                dice.fill_bytes(&mut junk);
                socket.send_to(&junk, format!("127.0.0.1:{port}")).unwrap();
            }
            guest.is_finished()
        });
        assert_eq!((&guest.join().unwrap(), &host.result()), (&ending, &ending));
    });
}

#[test]
fn the_address_and_port_may_be_piped_in_and_a_vanished_host_is_noticed() {
    let scratch = Scratch::new();
    let (mut host, port) = Peer::host("saucer saucer/practice");
    let answers =
        File::open(scratch.write("answers", format!("\u{feff}localhost\r\n\r\n {port} \r\n"))).unwrap();
    let mut guest = Peer::start(command("saucer -c --headless --json").stdin(answers));
    guest.logged("joined");
    host.process.0.kill().unwrap();
    assert_eq!(guest.result()["outcome"], "peer-left");
}

#[test]
fn run_and_odds_fly_the_same_raids() {
    let ending = |more: &str| {
        json_lines(&hollow(&format!("run saucer/1-first-light --seed 0 --json {more}"))).pop().unwrap()
    };
    assert_eq!(ending("")["outcome"], "won");
    assert_eq!(
        json!([ending("--ticks 45")["outcome"], ending("--ticks 45")["ticks"]]),
        json!(["stopped", 45])
    );
    let odds = |more: &str| {
        json_lines(&hollow(&format!("odds saucer/1-first-light --games 1 --json {more}")))[0]["won"].clone()
    };
    assert_eq!([odds(""), odds("--idle"), odds("--ticks 45")], [1, 0, 0]);
    assert!(refusal("run classic --ticks 3").contains("raids"));
}

#[test]
fn each_failure_to_join_has_its_own_message() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let taken = silent.local_addr().unwrap().port();
    assert!(refusal(&format!("saucer --headless --bind 127.0.0.1 -p {taken}")).contains("in use"));
    assert!(refusal(&joining("saucer", taken)).contains("nobody is listening"));
    assert!(refusal("saucer --headless").contains("the port is missing"));
    assert!(refusal("saucer classic --headless -p 0").contains("is a board level"));
    assert!(refusal("solve saucer/original").contains("hollow saucer"));

    let (_host, port) = Peer::host("saucer --password ☃");
    assert!(refusal(&joining("saucer --password snow", port)).contains("wrong password"));
}

/// With its UDP port and its text port.
fn text_host(arguments: &str) -> (Peer, String, String) {
    let mut host = Peer::start(&mut command(&format!(
        "saucer {arguments} --headless --json --bind 127.0.0.1 -p 0 --text-port 0"
    )));
    let text_port = host.logged("taking a text bot on port ");
    let port = host.logged("listening on port ");
    (host, port, text_port)
}

fn say(port: &str, words: &str) -> TcpStream {
    let mut stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    stream.write_all(words.as_bytes()).unwrap();
    stream
}

#[test]
fn a_text_bot_is_told_everything_and_flies_at_a_ships_speed() {
    let scratch = Scratch::new();
    let (mut host, _, port) = text_host(&scratch.write("a.ron", DOOMED));
    let _lurker = say(&port, "01");
    say(&port, "GET / HTTP/1.1").read_to_end(&mut Vec::new()).unwrap();
    assert!(host.logged("closed a text connection: ").starts_with("malformed message"));

    let told = std::io::read_to_string(say(&port, "0104NEWH,0213UPDATEH,y:12,15NEWB,x:79,y:18,")).unwrap();
    assert!(told.starts_with("0319NEWH,id:1,x:7,y:19,18NEWH,id:0,x:7,y:5,19NEWS,id:2,x:83,y:5,"), "{told}");
    assert!(told.contains("NEWB,id:3,x:9,y:18,") && told.contains("UPDATEP,p:2,"), "{told}");
    assert_eq!(told.matches("UPDATEH,id:1,").count(), 7);
    assert!(told.ends_with("DELETEH,id:0,"), "{told}");
    assert_eq!(host.result()["outcome"], "game-over");
}

#[test]
fn a_text_bot_fills_the_game_and_ends_it_by_erring() {
    let (mut host, port, text_port) = text_host("saucer/practice");
    let mut bot = say(&text_port, "0105NEWH,");
    bot.read_exact(&mut [0]).unwrap();
    assert!(refusal(&joining("saucer", port)).contains("the game is full"));
    say(&text_port, "0105NEWH,").read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(host.logged("closed a text connection: "), "the game is full");
    bot.write_all(b"0103FLY").unwrap();
    assert!(host.logged("closed the text connection: ").contains("\"FLY\" is no order"));
    let result = host.result();
    assert_eq!(json!([result["outcome"], result["players"]]), json!(["peer-left", 1]));
}

#[test]
fn a_text_bot_that_never_reads_is_cut_off() {
    let scratch = Scratch::new();
    let swarm = scratch.write("a.ron", "Saucer(mortal: false, most: 9000, waves: [(count: 9000, pace: 1)])");
    let (mut host, _, port) = text_host(&swarm);
    let _deaf = say(&port, "0105NEWH,");
    assert_eq!(host.logged("closed the text connection: "), "it does not read");
    assert_eq!(host.result()["outcome"], "peer-left");
}

#[test]
fn the_example_bot_scores() {
    let scratch = Scratch::new();
    let (host, _, port) = text_host(&format!("{} --ticks 150", scratch.write("a.ron", BRISK)));
    assert!(
        Command::new("python3")
            .args(["examples/wingman.py", &port])
            .stdin(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
    assert!(host.result()["score"].as_u64() > Some(100));
}

#[test]
fn the_address_may_be_given_as_the_hosts_screen_shows_it() {
    let (_host, port) = Peer::host("saucer");
    let joining = format!("saucer --headless -c -a 127.0.0.1:{port}");
    assert!(refusal(&format!("{joining} -p 1")).contains("but -p gives 1"));
    Peer::start(&mut command(&joining)).logged("joined");
}
