//! The edits that change the rows of a map.

use std::ops::Range;

use super::{Axis, Edit};
use crate::{
    grid::Cell,
    level::limits,
    level_file::{Outline, PathStep, Source, brackets, map},
};

/// The ground that a new row or column carries on, where it lies on both sides.
const LASTING_GROUND: [char; 3] = ['*', '~', ':'];

impl Source {
    /// Returns the symbols of each of the map's rows.
    pub fn rows(&self) -> Vec<Vec<char>> {
        self.placed_rows(Outline::of(self).as_ref())
            .into_iter()
            .map(|(_, row)| row.into_iter().map(map::plain).collect())
            .collect()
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
        map::bounty_lines(self.text()).map(place).collect()
    }

    fn longest_side(&self) -> usize {
        if self.is_ron() { limits::MAP_SIDE } else { limits::BOUNTY_SIDE }
    }

    pub(super) fn redraw(&self, text: &mut String, outline: Option<&Outline>, edit: &Edit) -> Option<()> {
        let old = self.placed_rows(outline);
        let new = redrawn(old.iter().map(|(_, row)| row.clone()).collect(), edit, self.longest_side());
        write_rows(text, outline, &old, &new)
    }

    /// The other rows are not written again, so each keeps its comment.
    pub(super) fn insert_row(&self, text: &mut String, outline: Option<&Outline>, at: usize) -> Option<()> {
        let (places, rows): (Vec<_>, Vec<_>) = self.placed_rows(outline).into_iter().unzip();
        let width = width_of(&rows);
        let Some(next) = places.get(at).filter(|_| rows.len() < self.longest_side()) else {
            return self.redraw(text, outline, &Edit::Resize { width, height: rows.len() + 1 });
        };
        let row = |y: Option<usize>| (0..width).map(|x| rows.get(y?)?.get(x).copied()).collect::<Vec<_>>();
        let line =
            written_row(&new_line(&row(at.checked_sub(1)), &row(Some(at)), filler(&rows)), outline.is_some());
        let separator = match outline {
            Some(_) => format!(",{}", brackets::gap_before(text, next.start)),
            None => brackets::line_end(text).into(),
        };
        text.insert_str(next.start, &(line + &separator));
        Some(())
    }

    pub(super) fn remove_row(&self, text: &mut String, outline: Option<&Outline>, at: usize) -> Option<()> {
        let rows = self.placed_rows(outline);
        let (place, _) = rows.get(at).filter(|_| rows.len() > 1)?;
        match (outline, rows.get(at + 1)) {
            (Some(outline), _) => {
                brackets::remove(text, outline.find(&[PathStep::Field("map"), PathStep::Entry(at)])?)
            }
            (None, Some((next, _))) => text.replace_range(place.start..next.start, ""),
            (None, None) => text.replace_range(rows[at - 1].0.end..place.end, ""),
        }
        Some(())
    }
}

fn width_of(rows: &[Vec<char>]) -> usize {
    rows.iter().map(Vec::len).max().unwrap_or(0)
}

/// Returns the stuff that surrounds the map, which is what new cells at its edge are of.
fn filler(rows: &[Vec<char>]) -> char {
    rows.first().and_then(|row| row.first()).copied().filter(|&corner| corner == '~').unwrap_or('*')
}

/// Makes a row or a column to go between these two. It opens no gap in a wall, and doubles nothing that lies there.
fn new_line(before: &[Option<char>], after: &[Option<char>], filler: char) -> Vec<char> {
    let symbol = |(nth, sides): (usize, (&Option<char>, &Option<char>))| match sides {
        (&Some(one), &Some(other)) if one == other && LASTING_GROUND.contains(&one) => one,
        (&Some(one), &Some(other)) => {
            let is_at_an_end = nth == 0 || nth + 1 == before.len();
            if is_at_an_end && [one, other].contains(&filler) { filler } else { ' ' }
        }
        _ => filler,
    };
    before.iter().zip(after).enumerate().map(symbol).collect()
}

fn written_row(row: &[char], is_ron: bool) -> String {
    let row = String::from_iter(row);
    if is_ron { format!("{row:?}") } else { row }
}

fn redrawn(mut rows: Vec<Vec<char>>, edit: &Edit, side: usize) -> Vec<Vec<char>> {
    let filler = filler(&rows);
    match *edit {
        Edit::Resize { width, height } => {
            let width = width.clamp(1, side);
            // Ragged rows stay so unless the width is what changes.
            if width_of(&rows) != width {
                for row in &mut rows {
                    row.resize(width, filler);
                }
            }
            rows.resize(height.clamp(1, side), vec![filler; width]);
        }
        Edit::Paint(ref symbols) => {
            let width = width_of(&rows);
            for &(Cell { x, y }, symbol) in symbols {
                if let Some(row) = rows.get_mut(y as usize).filter(|_| (x as usize) < width) {
                    row.resize(row.len().max(x as usize + 1), filler);
                    row[x as usize] = symbol;
                }
            }
        }
        Edit::InsertLine(Axis::Column, at) if width_of(&rows) < side => {
            let column = |x: Option<usize>| rows.iter().map(|row| row.get(x?).copied()).collect::<Vec<_>>();
            let line = new_line(&column(at.checked_sub(1)), &column(Some(at)), filler);
            for (row, symbol) in rows.iter_mut().zip(line).filter(|(row, _)| at <= row.len()) {
                row.insert(at, symbol);
            }
        }
        // A row is never left empty, since that would end a Bounty map.
        Edit::RemoveLine(Axis::Column, at) => {
            for row in rows.iter_mut().filter(|row| at < row.len() && row.len() > 1) {
                row.remove(at);
            }
        }
        _ => {}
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
    let written = |row: &Vec<char>| written_row(row, ron.is_some());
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
