//! Every change that the editor can make, as a change to the level's text and to no more of it than
//! is needed.

use std::ops::Range;

use super::{Outline, PathStep, Source, brackets};
use crate::{grid::Cell, level::limits};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Writes symbols onto the map. Those beyond its rectangle are dropped.
    Paint(Vec<(Cell, char)>),
    /// Cuts or adds cells at the right and the bottom of the map.
    Resize {
        width: usize,
        height: usize,
    },
    /// Sets a value to this RON, adding it if it is not there. An entry past the last is appended.
    Set(Vec<PathStep>, String),
    Remove(Vec<PathStep>),
}

impl Source {
    /// Returns the symbols of each of the map's rows.
    pub fn rows(&self) -> Vec<Vec<char>> {
        self.placed_rows(Outline::of(self).as_ref())
            .into_iter()
            .map(|(_, row)| row.into_iter().map(super::map::plain).collect())
            .collect()
    }

    /// Returns the text after that edit, or `None` if the edit does not apply to it.
    pub(super) fn edited(&self, edit: &Edit) -> Option<String> {
        let outline = Outline::of(self);
        let mut text = self.text().to_owned();
        match edit {
            Edit::Set(path, value) => set(&mut text, outline.as_ref()?, path, value)?,
            Edit::Remove(path) => brackets::remove(&mut text, outline?.find(path)?),
            Edit::Paint(_) | Edit::Resize { .. } => {
                let old = self.placed_rows(outline.as_ref());
                let side = if self.is_ron() { limits::MAP_SIDE } else { limits::BOUNTY_SIDE };
                let new = redrawn(old.iter().map(|(_, row)| row.clone()).collect(), edit, side);
                write_rows(&mut text, outline.as_ref(), &old, &new)?;
            }
        }
        Some(text)
    }

    fn placed_rows(&self, outline: Option<&Outline>) -> Vec<(Range<usize>, Vec<char>)> {
        if self.is_ron() {
            let rows = outline
                .and_then(|outline| outline.find(&[PathStep::Field("map")]))
                .map_or(&[][..], Outline::entries);
            return rows
                .iter()
                .map(|row| (row.value.clone(), row.string(self).unwrap_or_default().chars().collect()))
                .collect();
        }
        let place = |line: &str| {
            let start = line.as_ptr().addr() - self.text().as_ptr().addr();
            (start..start + line.len(), line.chars().collect())
        };
        super::map::bounty_lines(self.text()).map(place).collect()
    }
}

fn redrawn(mut rows: Vec<Vec<char>>, edit: &Edit, side: usize) -> Vec<Vec<char>> {
    // New cells are of the stuff that surrounds the map.
    let filler =
        rows.first().and_then(|row| row.first()).copied().filter(|&corner| corner == '~').unwrap_or('*');
    match *edit {
        Edit::Resize { width, height } => {
            let width = width.clamp(1, side);
            // Ragged rows stay so unless the width is what changes.
            if rows.iter().map(Vec::len).max() != Some(width) {
                for row in &mut rows {
                    row.resize(width, filler);
                }
            }
            rows.resize(height.clamp(1, side), vec![filler; width]);
        }
        Edit::Paint(ref symbols) => {
            let width = rows.iter().map(Vec::len).max().unwrap_or(0);
            for &(Cell { x, y }, symbol) in symbols {
                if let Some(row) = rows.get_mut(y as usize).filter(|_| (x as usize) < width) {
                    row.resize(row.len().max(x as usize + 1), filler);
                    row[x as usize] = symbol;
                }
            }
        }
        Edit::Set(..) | Edit::Remove(_) => {}
    }
    rows
}

/// Writes the rows that differ. It works from the end back, so that no change moves a place that is still to
/// be used.
fn write_rows(
    text: &mut String,
    ron: Option<&Outline>,
    old: &[(Range<usize>, Vec<char>)],
    new: &[Vec<char>],
) -> Option<()> {
    let written = |row: &Vec<char>| {
        let row = String::from_iter(row);
        if ron.is_some() { format!("{row:?}") } else { row }
    };
    let added: Vec<_> = new.iter().skip(old.len()).map(written).collect();
    let (last_row, _) = old.last()?;
    match ron.map(|outline| outline.find(&[PathStep::Field("map")])) {
        Some(map) if added.is_empty() => {
            for row in map?.entries()[new.len()..].iter().rev() {
                brackets::remove(text, row);
            }
        }
        Some(map) => brackets::append(text, map?, &added),
        None => {
            let newline = brackets::line_end(text);
            let (last_kept, _) = &old[new.len().min(old.len()) - 1];
            text.replace_range(
                last_kept.end..last_row.end,
                &added.iter().map(|row| format!("{newline}{row}")).collect::<String>(),
            );
        }
    }
    for ((place, _), row) in old.iter().zip(new).rev().filter(|((_, was), row)| was != *row) {
        text.replace_range(place.clone(), &written(row));
    }
    Some(())
}

fn set(text: &mut String, root: &Outline, path: &[PathStep], value: &str) -> Option<()> {
    let (found, deepest) =
        (0..=path.len()).rev().find_map(|depth| Some((depth, root.find(&path[..depth])?)))?;
    let Some((&missing, below)) = path[found..].split_first() else {
        text.replace_range(deepest.value.clone(), value);
        return Some(());
    };
    let item = |step, value: String| {
        if let PathStep::Field(name) = step { format!("{name}: {value}") } else { value }
    };
    let wrap = |value, &step: &PathStep| match step {
        PathStep::Field(_) => format!("({})", item(step, value)),
        PathStep::Entry(_) => format!("[{value}]"),
    };
    let is_list = text[deepest.value.clone()].starts_with('[');
    deepest.inside.as_ref().filter(|_| is_list == matches!(missing, PathStep::Entry(_)))?;
    brackets::append(text, deepest, &[item(missing, below.iter().rev().fold(value.into(), wrap))]);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::{Edit::*, PathStep::*, *};

    fn after(text: &str, edit: Edit) -> String {
        Source::new(if text.contains('(') { "a.ron" } else { "a.in" }, text.into()).edited(&edit).unwrap()
    }

    #[test]
    fn a_value_is_replaced_where_it_stands() {
        let edit = Set(vec![Field("cast"), Entry(0), Field("armour")], "9".into());
        assert_eq!(
            after("(cast: [(ARMOR : /* é */ 1 /* b */)])", edit),
            "(cast: [(ARMOR : /* é */ 9 /* b */)])"
        );
    }

    #[test]
    fn an_addition_follows_the_layout_around_it() {
        let add = |text| after(text, Set(vec![Field("hand"), Entry(9)], "X".into()));
        assert_eq!(add("(hand: [A])"), "(hand: [A, X])");
        assert_eq!(add("(hand: [])"), "(hand: [X])");
        assert_eq!(add("(hand: [\r\n\tA // a, b\r\n])"), "(hand: [\r\n\tA, // a, b\r\n\tX,\r\n])");
        assert_eq!(add("(hand: [A,\n   B])"), "(hand: [A,\n   B,\n   X])");
        assert_eq!(add("(\n  par: 1 /* /* , */ */ ,\n)"), "(\n  par: 1 /* /* , */ */ ,\n  hand: [X],\n)");
    }

    #[test]
    fn a_removal_takes_its_comma_and_line_but_no_comment() {
        let remove = |text, nth| after(text, Remove(vec![Field("a"), Entry(nth)]));
        assert_eq!([0, 1].map(|nth| remove("(a: [A, B])", nth)), ["(a: [B])", "(a: [A])"]);
        assert_eq!(remove("(a: [\r\n  A,\r\n  B,\r\n])", 0), "(a: [\r\n  B,\r\n])");
        assert_eq!(remove("(a: [\n  A, // why\n  B,\n])", 0), "(a: [\n  // why\n  B,\n])");
    }

    #[test]
    fn a_bounty_map_keeps_its_line_ends_and_the_notes_below_it() {
        let map = "\r\n~~~\r\n>\r\n\r\nnotes";
        assert_eq!(
            after(map, Paint(vec![(Cell::new(2, 1), 'g'), (Cell::new(3, 1), 'T')])),
            "\r\n~~~\r\n>~g\r\n\r\nnotes"
        );
        assert_eq!(after(map, Resize { width: 2, height: 3 }), "\r\n~~\r\n>~\r\n~~\r\n\r\nnotes");
        assert_eq!(after(map, Resize { width: 3, height: 3 }), "\r\n~~~\r\n>\r\n~~~\r\n\r\nnotes");
        assert_eq!(after(map, Resize { width: 3, height: 1 }), "\r\n~~~\r\n\r\nnotes");
    }
}
