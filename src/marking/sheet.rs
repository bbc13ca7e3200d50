//! The `--csv` file. It is written row by row, so that an interrupted tournament keeps its games.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::Context;

use super::Score;
use crate::level::printable;

pub struct MarkSheet {
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl MarkSheet {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let writer = csv::Writer::from_path(path).with_context(|| format!("cannot write {path:?}"))?;
        Ok(Self { path: path.into(), writer })
    }

    pub fn add(&mut self, score: &Score) -> anyhow::Result<()> {
        let mut row = score.clone();
        for words in [&mut row.agent, &mut row.map, &mut row.reason, &mut row.stdout, &mut row.stderr] {
            *words = as_text(words);
        }
        let written = self.writer.serialize(row).and_then(|()| Ok(self.writer.flush()?));
        written.with_context(|| format!("cannot write {:?}", self.path))
    }
}

/// Makes someone's words into one line that is safe in a spreadsheet. That would run a cell that begins like a
/// formula unless an apostrophe comes first, and it may begin a new cell at any of the usual separators.
fn as_text(words: &str) -> String {
    let mut text = String::new();
    let mut may_begin_a_cell = true;
    let mut may_begin_a_word = true;
    let line = printable(&words.replace('\n', " ⏎ "));
    for (place, character) in line.char_indices() {
        // A space can be a separator too, but `a = b` and `-p` are left as they are: neither is a formula.
        let is_a_formula =
            character == '=' && line[place + 1..].starts_with(|next: char| !next.is_whitespace());
        if (may_begin_a_cell && "=+-@".contains(character)) || (may_begin_a_word && is_a_formula) {
            text.push('\'');
        }
        may_begin_a_cell = ",;|".contains(character)
            || (may_begin_a_cell && (character.is_whitespace() || character == '"'));
        may_begin_a_word = character.is_whitespace() || (may_begin_a_word && character == '"');
        text.push(character);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_separator_leaves_a_formula_at_the_start_of_a_cell() {
        assert_eq!(as_text("=1;+2, \"@3|-4\t=5\n=6"), "'=1;'+2, \"'@3|'-4 '=5 ⏎ '=6");
        assert_eq!(as_text("java -cp a-b Agent x = 1 y=2"), "java -cp a-b Agent x = 1 y=2");
    }
}
