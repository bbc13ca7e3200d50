//! Hosts and guests as processes, on loopback.

use std::{
    io::{BufRead, BufReader, Lines},
    process::{ChildStderr, Command, Stdio},
};

use serde_json::Value;

use crate::support::{Running, command, json_lines};

pub struct Peer {
    pub process: Running,
    log: Lines<BufReader<ChildStderr>>,
}

impl Peer {
    pub fn start(command: &mut Command) -> Self {
        let mut process = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
        Self { log: BufReader::new(process.0.stderr.take().unwrap()).lines(), process }
    }

    /// With its port.
    pub fn host(arguments: &str) -> (Self, String) {
        let mut host =
            Self::start(&mut command(&format!("{arguments} --headless --json --bind 127.0.0.1 -p 0")));
        let port = host.logged("listening on port ");
        (host, port)
    }

    pub fn guest(arguments: &str, port: impl std::fmt::Display) -> Self {
        Self::start(&mut command(&joining(arguments, port)))
    }

    /// The rest of the next line of its log that begins so.
    pub fn logged(&mut self, beginning: &str) -> String {
        let line = self.log.find_map(|line| Some(line.unwrap().strip_prefix(beginning)?.to_owned()));
        line.unwrap_or_else(|| panic!("it never said {beginning:?}"))
    }

    /// What it prints before exiting with 0.
    pub fn result(mut self) -> Value {
        assert_eq!(self.process.exit_code(), Some(0), "{:?}", self.log.collect::<Vec<_>>());
        let lines = json_lines(&std::io::read_to_string(self.process.0.stdout.take().unwrap()).unwrap());
        assert_eq!(lines.len(), 1, "{lines:?}");
        lines[0].clone()
    }
}

pub fn joining(arguments: &str, port: impl std::fmt::Display) -> String {
    format!("{arguments} --headless --json -c -a 127.0.0.1 -p {port}")
}
