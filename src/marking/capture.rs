//! What an agent writes to one of its streams, kept within bounds however much there is.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, PipeReader, Read},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::Duration,
};

use super::cause::LastWords;
use crate::level::printable;

const START_BYTES: usize = 4 << 10;
const END_BYTES: usize = 8 << 10;
/// A longer line is taken in pieces of this length.
const LINE_BYTES: u64 = 2 << 10;
/// A process that has left its agent's group can hold a stream open for ever.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Default)]
pub struct Captured {
    start: Vec<u8>,
    end: VecDeque<u8>,
    left_out: u64,
    pub last_words: LastWords,
}

impl Captured {
    fn add(&mut self, line: &[u8]) {
        self.last_words.add(&String::from_utf8_lossy(line));
        if self.end.is_empty() && self.start.len() + line.len() <= START_BYTES {
            self.start.extend(line);
        } else {
            self.end.extend(line);
            let excess = self.end.len().saturating_sub(END_BYTES);
            self.end.drain(..excess);
            self.left_out += excess as u64;
        }
    }

    /// Returns the start and the end, with nothing in them that a terminal would obey.
    pub fn text(&self) -> String {
        let gap = if self.left_out > 0 {
            format!("[… {} bytes left out …]\n", self.left_out)
        } else {
            String::new()
        };
        let bytes = [&self.start, gap.as_bytes(), &Vec::from(self.end.clone())].concat();
        String::from_utf8_lossy(&bytes).lines().map(printable).collect::<Vec<_>>().join("\n")
    }
}

/// Reads a pipe on a thread of its own, so that an agent never waits to write.
pub struct Capture {
    so_far: Arc<Mutex<Captured>>,
    /// Nothing is ever sent. The sender is dropped at the stream's end.
    ending: mpsc::Receiver<()>,
}

impl Capture {
    pub fn of(pipe: PipeReader) -> Self {
        let so_far = Arc::new(Mutex::new(Captured::default()));
        let (sender, ending) = mpsc::channel();
        let shared = so_far.clone();
        thread::spawn(move || {
            let _sender = sender;
            let mut pipe = BufReader::new(pipe);
            let mut line = Vec::new();
            while (&mut pipe).take(LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
                // Once the game is marked, nobody is listening.
                if Arc::strong_count(&shared) == 1 {
                    break;
                }
                shared.lock().unwrap_or_else(PoisonError::into_inner).add(&line);
                line.clear();
            }
        });
        Self { so_far, ending }
    }

    pub fn finish(self) -> Captured {
        let _ = self.ending.recv_timeout(PATIENCE);
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_start_its_end_and_its_exception() {
        let mut captured = Captured::default();
        captured.add(b"first \x1b[2J\n");
        (0..5_000).for_each(|_| captured.add(b"thinking\n"));
        captured.add(b"Exception in thread \"main\" java.lang.StackOverflowError\n");
        (0..1_024).for_each(|_| captured.add(b"\tat Agent.search(Agent.java:12)\n"));
        let text = captured.text();
        assert!(text.starts_with("first \u{fffd}[2J\n") && text.ends_with("(Agent.java:12)"));
        assert!(text.contains("bytes left out") && text.len() < START_BYTES + END_BYTES + 100);
        assert!(captured.last_words.exception().unwrap().ends_with("StackOverflowError"));
    }
}
