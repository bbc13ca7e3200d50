//! The level being edited, and all that is worked out from its text after each change.

use bevy::prelude::*;

use super::marks::{self, Mark};
use crate::{
    grid::{Area, Cell},
    level::AnyLevel,
    level_file::{Document, Edit, Finding, Outline, PathStep, Source, built_in_pieces},
    pieces::{Catalogue, craft::FIELD},
};

#[derive(Component)]
pub(super) struct EditedLevel {
    /// After changing its text other than through [`Self::edit`], call [`Self::reread`].
    pub document: Document,
    /// It grows with each change of the text, so that others can tell when they are out of date.
    pub revision: u64,
    outline: Option<Outline>,
    /// The map's characters, as they are written.
    symbols: Vec<Vec<char>>,
    pub marks: Vec<Mark>,
    /// The last level that could be made out of the text, even if it has errors.
    pub level: Option<AnyLevel>,
    pub errors: Vec<Finding>,
}

impl EditedLevel {
    pub fn new(document: Document) -> Self {
        let mut edited = Self {
            document,
            revision: 0,
            outline: None,
            symbols: Vec::new(),
            marks: Vec::new(),
            level: None,
            errors: Vec::new(),
        };
        edited.reread();
        edited
    }

    /// Makes some edits, which are undone together. Returns whether anything changed.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) -> bool {
        self.edit_or_extend(edits, false)
    }

    /// With `extends_the_last`, the edits are undone along with those before them, as the parts of a stroke
    /// are.
    pub fn edit_or_extend(&mut self, edits: impl IntoIterator<Item = Edit>, extends_the_last: bool) -> bool {
        let mut has_changed = false;
        for edit in edits {
            has_changed |= self.document.apply(&edit, extends_the_last || has_changed);
        }
        if has_changed {
            self.reread();
        }
        has_changed
    }

    pub fn reread(&mut self) {
        let source = self.document.source();
        let (level, errors) = source.examine();
        self.errors = errors;
        self.level = level.or(self.level.take());
        self.outline = Outline::of(source);
        self.symbols = source.rows();
        self.marks = marks::find(source, self.outline.as_ref(), self.level.as_ref(), self.pieces());
        self.revision += 1;
    }

    pub fn source(&self) -> &Source {
        self.document.source()
    }

    /// The value at that path, if it is written in the text. A `.in` map has no values.
    pub fn find(&self, path: &[PathStep]) -> Option<&Outline> {
        self.outline.as_ref()?.find(path)
    }

    /// The pieces that the level can use.
    pub fn pieces(&self) -> &Catalogue {
        match &self.level {
            Some(AnyLevel::Board(level)) => &level.pieces,
            _ => built_in_pieces(),
        }
    }

    pub fn is_a_raid(&self) -> bool {
        matches!(self.level, Some(AnyLevel::Saucer(_)))
    }

    /// Without a map or a field there is nothing to draw on, and only a text editor can help.
    pub fn can_be_drawn_on(&self) -> bool {
        !self.symbols.is_empty() || self.is_a_raid()
    }

    /// The cells that can be drawn on.
    pub fn area(&self) -> Area {
        if self.is_a_raid() {
            return FIELD;
        }
        let width = self.symbols.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let height = self.symbols.len().max(1);
        Area::between(Cell::new(0, 0), Cell::new(width as i32 - 1, height as i32 - 1))
    }

    pub fn symbol(&self, cell: Cell) -> Option<char> {
        self.symbols.get(cell.y as usize)?.get(cell.x as usize).copied()
    }

    /// Counts a list's entries. A raid has marks for a list that it leaves out, and a board has entries too
    /// faulty to be marked.
    pub fn length_of(&self, list: &'static str) -> usize {
        let marked = self.marks.iter().filter(|mark| mark.list == list).count();
        marked.max(self.find(&[PathStep::Field(list)]).map_or(0, |list| list.entries().len()))
    }

    /// A raid may leave a list out, or give it as a number. This edit writes it out, so that it can be
    /// changed.
    pub fn written_out(&self, list: &'static str) -> Option<Edit> {
        let Some(AnyLevel::Saucer(raid)) = &self.level else { return None };
        let path = vec![PathStep::Field(list)];
        if self.find(&path).is_some_and(|written| written.text(self.source()).starts_with('[')) {
            return None;
        }
        let listed = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ");
        let entries = match list {
            "ships" => listed(&raid.ships),
            "stars" => listed(&raid.stars),
            _ => format!("(count: {})", raid.waves.first()?.count),
        };
        Some(Edit::Set(path, format!("[{entries}]")))
    }
}
