//! The level being edited, and all that is worked out from its text after each change.

use std::sync::Arc;

use bevy::prelude::*;

use super::marks::{self, Mark};
use crate::{
    grid::{Area, Cell},
    level::{AnyLevel, descent::Descent},
    level_file::{
        Document, Edit, Finding, Inheritance, Outline, PackFile, PathStep, Source, THE_DESCENT,
        built_in_pieces,
    },
    pieces::{Catalogue, craft::FIELD},
};

#[derive(Component)]
pub(super) struct EditedLevel {
    /// After changing its text other than through [`Self::edit`], call [`Self::reread`].
    pub document: Document,
    /// It grows with each change of the text, so that others can tell when they are out of date.
    pub revision: u64,
    /// While one of a descent's halls is being drawn, all paths and edits are within that hall.
    hall: Option<OpenHall>,
    outline: Option<Outline>,
    /// The map's characters, as they are written.
    symbols: Vec<Vec<char>>,
    pub marks: Vec<Mark>,
    /// The last level that could be made out of the text, even if it has errors.
    pub level: Option<AnyLevel>,
    /// The last descent that could be, even while one of its halls is the level.
    pub descent: Option<Arc<Descent>>,
    /// What the text says, if it is a `pack.ron`.
    pub pack: Option<PackFile>,
    pub errors: Vec<Finding>,
    /// The names of the pieces that the whole document defines.
    own_names: Vec<String>,
}

struct OpenHall {
    path: Vec<PathStep>,
    source: Source,
}

impl EditedLevel {
    pub fn new(document: Document) -> Self {
        let mut edited = Self {
            document,
            revision: 0,
            hall: None,
            outline: None,
            symbols: Vec::new(),
            marks: Vec::new(),
            level: None,
            descent: None,
            pack: None,
            errors: Vec::new(),
            own_names: Vec::new(),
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
            has_changed |= self.document.apply(&self.of_the_whole(edit), extends_the_last || has_changed);
        }
        if has_changed {
            self.reread();
        }
        has_changed
    }

    /// Returns the edit as it must be made to the whole document.
    pub fn of_the_whole(&self, edit: Edit) -> Edit {
        match &self.hall {
            Some(hall) => Edit::Within(hall.path.clone(), edit.into()),
            None => edit,
        }
    }

    /// Makes the hall at this path the level that is edited, or with `None` goes back to its descent.
    pub fn turn_to_a_hall(&mut self, path: Option<Vec<PathStep>>) {
        self.hall = path.map(|path| OpenHall { path, source: self.document.source().clone() });
        self.reread();
    }

    pub fn reread(&mut self) {
        let whole = self.document.source();
        self.pack = whole.is_a_pack_file().then(|| PackFile::new(whole.clone()));
        let (mut level, errors) =
            self.pack.as_ref().map_or_else(|| whole.examine(), |pack| (None, pack.errors().into()));
        self.errors = errors;
        match &level {
            Some(AnyLevel::Descent(descent)) => self.descent = Some(descent.clone()),
            Some(_) => self.descent = None,
            None => {}
        }
        self.outline = Outline::of(whole);
        let lists = self.find(&[PathStep::Field("define")]).map_or(&[][..], Outline::entries);
        let names = lists
            .iter()
            .flat_map(Outline::entries)
            .filter_map(|piece| piece.find(&[PathStep::Field("name")]));
        self.own_names = names.map(|name| name.word(whole).into()).collect();
        // An undo may have taken the hall away.
        self.hall = self.hall.take().and_then(|OpenHall { path, .. }| {
            let hall = self
                .outline
                .as_ref()?
                .find(&path)
                .filter(|hall| hall.find(&[PathStep::Field("map")]).is_some())?;
            Some(OpenHall { path, source: whole.with_text(hall.text(whole).into()) })
        });
        if let Some((OpenHall { source, .. }, descent)) = self.hall.as_ref().zip(self.descent.as_ref()) {
            level = source.examine_hall(&descent.pieces).map(|hall| AnyLevel::Board(hall.into()));
            self.outline = Outline::of(source);
        }
        self.level = level.or(self.level.take());
        self.symbols = self.source().rows();
        self.marks = marks::find(self.source(), self.outline.as_ref(), self.level.as_ref(), self.pieces());
        self.revision += 1;
    }

    /// The text that paths and edits are within.
    pub fn source(&self) -> &Source {
        self.hall.as_ref().map_or(self.document.source(), |hall| &hall.source)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.own_names.iter().any(|own| own == name)
    }

    pub fn is_in_a_hall(&self) -> bool {
        self.hall.is_some()
    }

    /// Whether it is a descent or a pack, which has fields and no map.
    pub fn is_only_fields(&self) -> bool {
        self.pack.is_some() || (self.descent.is_some() && self.hall.is_none())
    }

    /// Returns what a descent takes from ours for this field, if it leaves that out.
    pub fn inherited(&self, path: &[PathStep]) -> Option<&'static str> {
        Inheritance::at(path, self.source(), self.outline.as_ref().filter(|_| self.descent.is_some())?)
    }

    /// Returns the edit that adds an entry to a list, and keeps whatever that list had inherited.
    pub fn adding(&self, list: &[PathStep], entry: String) -> Edit {
        let is_inherited = self.find(list).is_none() && self.inherited(list).is_some();
        Edit::Append(
            list.into(),
            is_inherited.then(|| THE_DESCENT.into()).into_iter().chain([entry]).collect(),
        )
    }

    /// The name of the level, the descent or the pack.
    pub fn title(&self) -> Option<&str> {
        let of_a_pack = self.pack.as_ref().and_then(|pack| pack.manifest().name.as_deref());
        let of_a_descent = self.descent.as_ref().map(|descent| descent.name.as_str());
        of_a_pack.or(of_a_descent).or(self.level.as_ref().map(AnyLevel::name))
    }

    /// The value at that path, if it is written in the text. A `.in` map has no values.
    pub fn find(&self, path: &[PathStep]) -> Option<&Outline> {
        self.outline.as_ref()?.find(path)
    }

    /// The pieces that the level can use.
    pub fn pieces(&self) -> &Catalogue {
        match (&self.pack, &self.level) {
            (Some(pack), _) => &pack.manifest().pieces,
            (_, Some(AnyLevel::Board(level))) => &level.pieces,
            (_, Some(AnyLevel::Descent(descent))) => &descent.pieces,
            _ => built_in_pieces(),
        }
    }

    pub fn is_a_raid(&self) -> bool {
        matches!(self.level, Some(AnyLevel::Saucer(_)))
    }

    /// Without a map or any field that can be made out, only a text editor can help.
    pub fn can_be_edited(&self) -> bool {
        !self.symbols.is_empty() || self.is_a_raid() || (self.is_only_fields() && self.outline.is_some())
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
