//! What an agent writes to one of its streams, kept within bounds however much there is.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{self, PipeWriter, Read, Write},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::Duration,
};

use super::cause::LastWords;
use crate::level::printable;

const START_BYTES: usize = 4 << 10;
const END_BYTES: usize = 8 << 10;
/// A longer line is taken in pieces of this length.
const LINE_BYTES: usize = 2 << 10;
/// This much is kept of one move's output.
const NOTE_BYTES: usize = 2 << 10;
/// This much is kept for the first moves, and as much again for the last.
const NOTES_BYTES: usize = 24 << 10;
/// We write this into an agent's own stream after each of its moves, which puts the two in order. No UTF-8 has it.
const MOVE_MARK: u8 = 0xF8;
/// Java begins with this when it is given options as we give them.
const JAVAS_NOTICE: &[u8] = b"Picked up JAVA_TOOL_OPTIONS";
/// A process that has left its agent's group can hold a stream open for ever.
const PATIENCE: Duration = Duration::from_secs(2);

/// What an agent printed while it chose each move, by the move's number.
pub type Notes = BTreeMap<u32, String>;

#[derive(Clone, Default)]
pub struct Captured {
    start: Vec<u8>,
    end: VecDeque<u8>,
    left_out: u64,
    unfinished_line: Vec<u8>,
    pub last_words: LastWords,
    moves_made: u32,
    /// This has the notes of the first moves, and then those of the latest.
    notes: VecDeque<(u32, Vec<u8>)>,
    first_notes: usize,
    bytes_of_notes: usize,
}

impl Captured {
    #[cfg(target_os = "linux")]
    pub(super) fn of(line: &str) -> Self {
        Self { start: line.into(), ..Self::default() }
    }

    fn take_in(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == MOVE_MARK || byte == b'\n') {
            let text = piece.strip_suffix(&[MOVE_MARK]).unwrap_or(piece);
            if !text.starts_with(JAVAS_NOTICE) {
                self.add_to_the_note(text);
                self.unfinished_line.extend(text);
            }
            self.moves_made = self.moves_made.saturating_add((piece.len() - text.len()) as u32);
            if text.ends_with(b"\n") || self.unfinished_line.len() >= LINE_BYTES {
                self.finish_the_line();
            }
        }
    }

    fn add_to_the_note(&mut self, text: &[u8]) {
        if text.is_empty() {
            return;
        }
        if self.notes.back().is_none_or(|(after, _)| *after != self.moves_made) {
            if self.bytes_of_notes < NOTES_BYTES {
                self.first_notes = self.notes.len();
            }
            self.notes.push_back((self.moves_made, Vec::new()));
        }
        let (_, note) = self.notes.back_mut().expect("there is one for this move");
        let kept = &text[..text.len().min(NOTE_BYTES - note.len())];
        note.extend(kept);
        self.bytes_of_notes += kept.len();
        while self.bytes_of_notes > 2 * NOTES_BYTES {
            let (_, oldest) = self.notes.remove(self.first_notes).expect("the first notes take only half");
            self.bytes_of_notes -= oldest.len();
        }
    }

    fn finish_the_line(&mut self) {
        let line = std::mem::take(&mut self.unfinished_line);
        self.last_words.add(&String::from_utf8_lossy(&line));
        if self.end.is_empty() && self.start.len() + line.len() <= START_BYTES {
            self.start.extend(line);
        } else {
            self.end.extend(line);
            let excess = self.end.len().saturating_sub(END_BYTES);
            self.end.drain(..excess);
            self.left_out += excess as u64;
        }
    }

    /// Returns the start and the end.
    pub fn text(&self) -> String {
        let gap = if self.left_out > 0 {
            format!("[… {} bytes left out …]\n", self.left_out)
        } else {
            String::new()
        };
        harmless(&[&self.start, gap.as_bytes(), &Vec::from(self.end.clone())].concat())
    }

    /// Puts its notes after those of another stream.
    pub fn add_notes_to(&self, notes: &mut Notes) {
        for (moves_made, bytes) in &self.notes {
            let note = notes.entry(moves_made.saturating_add(1)).or_default();
            *note += if note.is_empty() { "" } else { "\n" };
            *note += &harmless(bytes);
        }
    }
}

/// Makes text with nothing in it that a terminal would obey.
fn harmless(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Reads a pipe on a thread of its own, so that an agent never waits to write.
pub struct Capture {
    so_far: Arc<Mutex<Captured>>,
    /// Nothing is ever sent. The sender is dropped at the stream's end.
    ending: mpsc::Receiver<()>,
    our_end: PipeWriter,
}

impl Capture {
    /// Returns it with the end of the pipe that the agent writes to.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (mut pipe, agents_end) = io::pipe()?;
        let so_far = Arc::new(Mutex::new(Captured::default()));
        let (sender, ending) = mpsc::channel();
        let shared = so_far.clone();
        thread::spawn(move || {
            let _sender = sender;
            let mut bytes = [0; LINE_BYTES];
            // Once the game is marked, nobody is listening.
            while let Ok(length @ 1..) = pipe.read(&mut bytes)
                && Arc::strong_count(&shared) > 1
            {
                shared.lock().unwrap_or_else(PoisonError::into_inner).take_in(&bytes[..length]);
            }
        });
        Ok((Self { so_far, ending, our_end: agents_end.try_clone()? }, agents_end))
    }

    pub fn note_a_move(&mut self) {
        // This fails only if the agent has meddled with its stream, which muddles nothing but its own notes.
        let _ = self.our_end.write_all(&[MOVE_MARK]);
    }

    pub fn finish(self) -> Captured {
        drop(self.our_end);
        let _ = self.ending.recv_timeout(PATIENCE);
        let mut captured = self.so_far.lock().unwrap_or_else(PoisonError::into_inner).clone();
        captured.finish_the_line();
        captured
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_start_its_end_and_its_exception() {
        let mut captured = Captured::default();
        captured.take_in(b"first \x1b[2J\n");
        (0..5_000).for_each(|_| captured.take_in(b"thinking\n"));
        captured.take_in(b"Exception in thread \"main\" java.lang.StackOverflowError\n");
        (0..1_024).for_each(|_| captured.take_in(b"\tat Agent.search(Agent.java:12)\n"));
        let text = captured.text();
        assert!(text.starts_with("first \u{fffd}[2J\n") && text.ends_with("(Agent.java:12)"));
        assert!(text.contains("bytes left out") && text.len() < START_BYTES + END_BYTES + 100);
        assert!(captured.last_words.exception().unwrap().ends_with("StackOverflowError"));
    }

    #[test]
    fn the_first_and_the_last_moves_keep_their_notes() {
        let mut captured = Captured::default();
        for nth in 1..=10_000 {
            captured.take_in(format!("move {nth}\nof many").as_bytes());
            captured.take_in(&[MOVE_MARK]);
        }
        let mut notes = Notes::new();
        captured.add_notes_to(&mut notes);
        assert_eq!([&notes[&1], &notes[&10_000]], ["move 1\nof many", "move 10000\nof many"]);
        assert!(
            !notes.contains_key(&5_000) && notes.values().map(String::len).sum::<usize>() <= 2 * NOTES_BYTES
        );
        assert!(captured.text().starts_with("move 1\nof manymove 2\n"));
    }
}
