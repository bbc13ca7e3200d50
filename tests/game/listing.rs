//! Games on the local network, and what listens there. All of it happens inside network namespaces of the test's own.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use crate::{
    peers::Peer,
    support::{HOLLOW, Running, Scratch, wait_for},
};

/// A network namespace, which lasts as long as the process that made it.
struct Machine {
    keeper: Running,
    home: Scratch,
}

impl Machine {
    /// Makes two, at 10.7.0.1 and 10.7.0.2, with a cable between them and no way out.
    fn pair() -> [Self; 2] {
        let first = Self::made_by(Command::new("unshare").args(["--map-root-user", "--net"]));
        let second = Self::made_by(first.run("unshare").arg("--net"));
        first.configure(&format!(
            "link add name cable type veth peer name cable netns {}",
            second.keeper.0.id()
        ));
        for (machine, number) in [(&first, 1), (&second, 2)] {
            for setting in
                ["link set lo up", &format!("address add 10.7.0.{number}/24 dev cable"), "link set cable up"]
            {
                machine.configure(setting);
            }
        }
        let is_up = |machine: &Self| {
            machine
                .run("ip")
                .args(["link", "show", "cable"])
                .output()
                .unwrap()
                .stdout
                .windows(8)
                .any(|word| word == b"state UP")
        };
        wait_for("the cable", || is_up(&first) && is_up(&second));
        [first, second]
    }

    fn made_by(unshare: &mut Command) -> Self {
        let mut keeper = Running::start(
            unshare.args(["sh", "-c", "echo made; exec cat"]).stdin(Stdio::piped()).stdout(Stdio::piped()),
        );
        let said = BufReader::new(keeper.0.stdout.take().unwrap()).lines().next();
        assert_eq!(said.expect("no namespace could be made").unwrap(), "made");
        Self { keeper, home: Scratch::new() }
    }

    fn run(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args([
            "--user",
            "--net",
            "--preserve-credentials",
            "--target",
            &self.keeper.0.id().to_string(),
            program,
        ]);
        command.env("XDG_DATA_HOME", self.home.path("")).stdin(Stdio::null());
        command
    }

    fn configure(&self, setting: &str) {
        assert!(self.run("ip").args(setting.split(' ')).status().unwrap().success(), "{setting}");
    }

    fn hollow(&self, arguments: &str) -> Peer {
        Peer::start(self.run(HOLLOW).args(arguments.split(' ')).args(["--headless", "--json"]))
    }

    /// Lists the addresses of its sockets, of which mDNS's is on port 5353.
    fn sockets(&self) -> String {
        String::from_utf8(
            self.run("ss").args(["--tcp", "--udp", "--listening", "--numeric"]).output().unwrap().stdout,
        )
        .unwrap()
    }
}

#[test]
fn a_guest_finds_a_listed_host_and_joins_it() {
    let [hosts, guests] = Machine::pair();
    let mut host = hosts.hollow("saucer saucer/1-first-light -p 0 --list --password pq --ticks 30");
    let port = host.logged("listening on port ");
    assert!(hosts.sockets().contains(":5353"));
    let mut guest = guests.hollow("saucer -c --find --password pq");
    assert_eq!(guest.logged("found "), format!("Saucer Shoot: 1. First Light, locked, at 10.7.0.1:{port}"));
    let ending = guest.result();
    assert_eq!((&ending["outcome"], &ending), (&"stopped".into(), &host.result()));
}

#[test]
fn neither_end_speaks_mdns_unless_it_is_asked_to() {
    let [hosts, guests] = Machine::pair();
    let mut host = hosts.hollow("saucer saucer/practice -p 9876");
    host.logged("listening on port ");
    assert!(
        guests.hollow("saucer -c --find").logged("error: ").contains("no game of Saucer Shoot is listed")
    );
    let mut guest = guests.hollow("saucer -c -a 10.7.0.1:9876");
    guest.logged("joined");
    assert!(!(hosts.sockets() + &guests.sockets()).contains(":5353"));
}

#[test]
fn the_text_port_is_on_loopback_unless_told_and_never_beyond_it_with_a_password() {
    let [machine, _other] = Machine::pair();
    for (flags, place) in [
        ("--text-port 9877", Some("127.0.0.1:9877")),
        ("--text-port 9877 --password pq", Some("127.0.0.1:9877")),
        ("--text-port 9877 --bind 10.7.0.1", Some("10.7.0.1:9877")),
        ("--text-port 127.0.0.1:9877 --bind 10.7.0.1 --password pq", Some("127.0.0.1:9877")),
        ("--text-port 9877 --bind 0.0.0.0 --password pq", None),
        ("--text-port 10.7.0.1:9877 --password pq", None),
    ] {
        let mut host = machine.hollow(&format!("saucer -p 0 {flags}"));
        let said = host.logged("");
        match place {
            Some(place) => assert!(machine.sockets().contains(place), "{flags}: {said}"),
            None => assert!(said.contains("cannot check a password"), "{flags}: {said}"),
        }
    }
}
