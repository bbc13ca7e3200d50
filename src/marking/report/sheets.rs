//! The `--csv` file, with a row for each game, and the `--marks` file, with a row for each student.

use std::{fs::File, io::Write, path::Path};

use anyhow::Context;

use super::{Dossier, points_for};
use crate::{
    level::printable,
    marking::{MarkingMap, class::Identity},
};

/// Moodle's grading worksheet needs the first, the fourth and the sixth of these, spelled just so.
const MARKS_COLUMNS: [&str; 7] = [
    "Identifier",
    "ID number",
    "Full name",
    "Grade",
    "Maximum Grade",
    "Last modified (grade)",
    "Feedback comments",
];

pub struct Sheet<'a> {
    path: &'a Path,
    writer: csv::Writer<File>,
}

impl<'a> Sheet<'a> {
    pub fn create(path: &'a Path) -> anyhow::Result<Self> {
        // Excel takes a file for UTF-8 only if it begins with a byte-order mark.
        let file =
            File::create(path).and_then(|mut file| file.write_all("\u{feff}".as_bytes()).map(|()| file));
        Ok(Self {
            path,
            writer: csv::Writer::from_writer(file.with_context(|| format!("cannot write {path:?}"))?),
        })
    }

    pub fn for_marks(path: &'a Path, maps: &[MarkingMap]) -> anyhow::Result<Self> {
        let mut sheet = Self::create(path)?;
        sheet.add(
            MARKS_COLUMNS.into_iter().chain(maps.iter().map(|map| map.stem.as_str())).collect::<Vec<_>>(),
        )?;
        Ok(sheet)
    }

    pub fn add_games(&mut self, dossier: &Dossier) -> anyhow::Result<()> {
        for (_, game) in dossier.played() {
            let mut row = game.score.clone();
            for words in [
                &mut row.agent,
                &mut row.map,
                &mut row.reason,
                &mut row.stdout,
                &mut row.stderr,
                &mut row.command,
            ] {
                *words = as_text(words);
            }
            self.add(row)?;
        }
        Ok(())
    }

    /// A student who has games still to play gets no grade, so that Moodle leaves theirs alone.
    pub fn add_marks(&mut self, dossier: &Dossier) -> anyhow::Result<()> {
        let Identity { full_name, id, is_moodles } = Identity::of(dossier.name);
        let if_complete = |words: String| if dossier.is_complete() { words } else { String::new() };
        let mut row = vec![
            as_text(&if is_moodles { format!("Participant {id}") } else { id.into() }),
            as_text(id),
            as_text(full_name),
            if_complete(dossier.points().to_string()),
            dossier.most_points().to_string(),
            "-".into(),
            // Moodle shows this as HTML.
            if_complete(as_text(&html_escape::encode_text(&dossier.summary()))),
        ];
        for (map, game) in &dossier.games {
            row.push(game.as_ref().map(|game| points_for(map, game).to_string()).unwrap_or_default());
        }
        self.add(row)
    }

    fn add(&mut self, row: impl serde::Serialize) -> anyhow::Result<()> {
        self.writer.serialize(row).with_context(|| format!("cannot write {:?}", self.path))
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.writer.flush().with_context(|| format!("cannot write {:?}", self.path))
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
