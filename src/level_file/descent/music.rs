//! An act's `music`, whose notes are written as in `"C4 . Eb4 G4"`.

use strum::VariantArray;

use super::some_of;
use crate::{
    level::{
        descent::{Tune, TunePart},
        limits,
    },
    level_file::{
        node::{Node, Reading},
        problem::Problems,
    },
    pieces::Voice,
};

pub(super) fn tune<'a>(node: Node<'a>, problems: &mut Problems<'a>) -> Option<Tune> {
    let record = problems.note(node.record())?;
    record.allow(&["beat", "parts"], problems);
    let beat = problems.note(record.required("beat").and_then(|node| node.number(100..=600)));
    let parts = some_of(&record, "parts", limits::TONES, problems, part);
    Some(Tune { beat: beat?, parts })
}

fn part<'a>(node: Node<'a>, problems: &mut Problems<'a>) -> Option<TunePart> {
    let record = problems.note(node.record())?;
    record.allow(&["voice", "loudness", "rings", "notes"], problems);
    let voice = record.optional("voice", problems, |node| node.name("voice", Voice::VARIANTS));
    Some(TunePart {
        voice: voice.unwrap_or(Voice::Sine),
        loudness: record.optional("loudness", problems, |node| node.number(1..=30)).unwrap_or(10),
        rings: record.optional("rings", problems, |node| node.number(1..=12)).unwrap_or(2),
        notes: problems.note(record.required("notes").and_then(notes))?,
    })
}

/// Bar lines are only for the reader.
fn notes(node: Node) -> Reading<Vec<Option<i32>>> {
    let text = node.string()?;
    let words: Vec<_> = text.split_whitespace().filter(|&word| word != "|").take(limits::BEATS + 1).collect();
    if !(1..=limits::BEATS).contains(&words.len()) {
        return Err(node.problem(format!("a part has from 1 to {} beats", limits::BEATS)));
    }
    let read = |word: &str| match pitch(word) {
        None if word != "." => Err(node
            .problem(format!("{:?} is not a note", word.chars().take(12).collect::<String>()))
            .help("write a letter, then # or b if need be, then an octave from 1 to 7; a dot is a rest")),
        pitch => Ok(pitch),
    };
    words.into_iter().map(read).collect()
}

/// Returns the note's distance in semitones from the A above middle C.
fn pitch(word: &str) -> Option<i32> {
    let (letter, shift, octave) = match *word.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let above_c = "C D EF G A B".find(char::from(letter.to_ascii_uppercase()))? as i32;
    let octave = char::from(octave).to_digit(8).filter(|&octave| octave > 0)? as i32;
    Some(12 * (octave - 4) + above_c + shift - 9)
}
