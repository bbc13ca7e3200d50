//! Moving, copying and deleting part of a level, with the actors and hazards that stand on it.
//!
//! Each function here makes its edits as one step of undo.

use super::{EditedLevel, marks::Mark, own_pieces, paints::Paint, tools::Selection};
use crate::{
    grid::{Area, Cell, Heading},
    level_file::{Edit, PathStep, Relocation, Source},
    pieces::Tile,
};

/// A copy of part of a level. Its cells are those that it was copied from.
#[derive(Clone)]
pub(super) struct Clipping {
    area: Area,
    /// It is empty in the copy of one mark, which leaves the ground behind.
    symbols: Vec<(Cell, char)>,
    /// Each mark comes with the text of its entry.
    marks: Vec<(Mark, String)>,
    /// The level that it is from, which defines any pieces of its own that the marks use.
    source: Source,
}

impl Clipping {
    /// Returns nothing for a selection that has no place on the map.
    pub fn of(edited: &EditedLevel, selection: Selection) -> Option<Self> {
        let (area, symbols, mut marks) = match selection {
            Selection::Cells(area) => {
                let symbols = area.cells().filter_map(|cell| Some((cell, edited.symbol(cell)?))).collect();
                (area, symbols, marks_within(edited, area))
            }
            _ => {
                let mark = edited.marks.iter().copied().find(|mark| mark.selection() == selection)?;
                (mark.area, Vec::new(), vec![mark])
            }
        };
        // A raid always has just two ships.
        marks.retain(|mark| mark.list != "ships");
        let with_its_text = |mark: Mark| {
            let entry = mark.selection().path().and_then(|path| edited.find(&path));
            (mark, entry.map_or("", |entry| entry.text(edited.source())).to_owned())
        };
        let marks = marks.into_iter().map(with_its_text).collect();
        Some(Self { area, symbols, marks, source: edited.source().clone() })
    }

    /// Puts it down with its top left at this cell, or as near as it fits. Returns what has been put there.
    pub fn paste(&self, edited: &mut EditedLevel, corner: Cell) -> Option<Selection> {
        let area = shifted_within(self.area, corner - self.area.min, edited.area());
        let shift = area.min - self.area.min;
        let mut edits =
            vec![Edit::Paint(self.symbols.iter().map(|&(cell, symbol)| (cell + shift, symbol)).collect())];
        let mut added = Vec::new();
        let belongs =
            |mark: &Mark| (mark.paint == Paint::Star) == edited.is_a_raid() && edited.source().is_ron();
        for same_list in
            self.marks.chunk_by(|(a, _), (b, _)| a.list == b.list).filter(|marks| belongs(&marks[0].0))
        {
            let list = same_list[0].0.list;
            let mut texts = Vec::new();
            for ((mark, text), nth) in same_list.iter().zip(edited.length_of(list)..) {
                let area = shifted(mark.area, shift);
                texts.push(if mark.paint == Paint::Star { area.min.to_string() } else { text.clone() });
                added.push(Relocation { list, nth, area: Some(area) });
            }
            edits.extend(edited.written_out(list));
            edits.push(Edit::Append(vec![PathStep::Field(list)], texts));
        }
        let entries = self.marks.iter().filter(|(mark, _)| belongs(mark)).map(|(_, text)| text.as_str());
        edits.extend(self.source.lend_pieces(entries.collect(), |name| own_pieces::is_taken(edited, name)));
        let selection = match added[..] {
            [Relocation { list, nth, .. }] if self.symbols.is_empty() => Selection::Entry(list, nth),
            _ => Selection::Cells(Area { max: edited.area().nearest(area.max), ..area }),
        };
        edits.push(Edit::Relocate(added));
        edited.edit(edits).then_some(selection)
    }
}

/// Puts a copy beside the selection, and returns the copy.
pub(super) fn duplicate(edited: &mut EditedLevel, selection: Selection) -> Option<Selection> {
    let Some(clipping) = Clipping::of(edited, selection) else {
        // A wave has no place on the map.
        let Selection::Entry(list, _) = selection else { return None };
        let text = edited.find(&selection.path()?)?.text(edited.source()).to_owned();
        let copy = Selection::Entry(list, edited.length_of(list));
        return edited.edit([Edit::Append(vec![PathStep::Field(list)], vec![text])]).then_some(copy);
    };
    let Area { min, max } = clipping.area;
    let beside = |way: Heading| {
        let Cell { x, y } = way.offset();
        shifted(clipping.area, Cell::new(x * (max.x - min.x + 1), y * (max.y - min.y + 1)))
    };
    let mut places = [Heading::East, Heading::South, Heading::West, Heading::North].map(beside);
    let is_taken = |place: &Area| {
        let is_ground = edited.symbol(place.min).is_none_or(|symbol| symbol == Tile::Floor.symbol());
        clipping.symbols.is_empty() && !(is_ground && marks_within(edited, *place).is_empty())
    };
    places.sort_by_key(|place| (!is_within(*place, edited.area()), is_taken(place)));
    clipping.paste(edited, places[0].min)
}

/// Clears cells with all that stands on them, or removes an entry or a piece. A raid's ships cannot be removed.
pub(super) fn delete(edited: &mut EditedLevel, selection: Selection) {
    let edits = match selection {
        Selection::Cells(area) => {
            let removed = marks_within(edited, area).into_iter().map(|mark| (mark, None));
            [vec![cleared(area)], relocations(edited, removed.collect())].concat()
        }
        Selection::Entry("ships", _) => Vec::new(),
        Selection::Entry(list, _) => {
            edited.written_out(list).into_iter().chain(selection.path().map(Edit::Remove)).collect()
        }
        Selection::Piece(..) => Vec::from_iter(selection.path().map(Edit::Remove)),
    };
    edited.edit(edits);
}

pub(super) fn move_mark(edited: &mut EditedLevel, mark: Mark, shift: Cell) {
    let area = shifted_within(mark.area, shift, edited.area());
    edited.edit(relocations(edited, vec![(mark, Some(area))]));
}

/// Moves cells with all that stands on them, and leaves floor behind. Returns where they are now.
pub(super) fn move_cells(edited: &mut EditedLevel, area: Area, shift: Cell) -> Area {
    let new_area = shifted_within(area, shift, edited.area());
    let shift = new_area.min - area.min;
    let symbols = area.cells().filter_map(|cell| Some((cell + shift, edited.symbol(cell)?))).collect();
    let moved = marks_within(edited, area).into_iter().map(|mark| (mark, Some(shifted(mark.area, shift))));
    edited.edit([vec![cleared(area), Edit::Paint(symbols)], relocations(edited, moved.collect())].concat());
    new_area
}

/// Returns the edits that give each mark its new area, or remove it if it has none.
pub(super) fn relocations(edited: &EditedLevel, changes: Vec<(Mark, Option<Area>)>) -> Vec<Edit> {
    if !edited.is_a_raid() {
        let relocation = |(Mark { list, nth, .. }, area)| Relocation { list, nth, area };
        return vec![Edit::Relocate(changes.into_iter().map(relocation).collect())];
    }
    // A raid's entries are bare cells, in lists that it may have left out.
    let mut lists: Vec<_> = changes.iter().map(|(mark, _)| mark.list).collect();
    lists.dedup();
    let edit = |(mark, area): (Mark, Option<Area>)| match (mark.paint, area) {
        // A ship is written as the cell that is one in from its top left.
        (Paint::Ship(_), _) => {
            Some(Edit::Set(mark.selection().path()?, (area?.min + Cell::new(1, 1)).to_string()))
        }
        (_, Some(area)) => Some(Edit::Set(mark.selection().path()?, area.min.to_string())),
        (_, None) => Some(Edit::Remove(mark.selection().path()?)),
    };
    let written_out = lists.into_iter().filter_map(|list| edited.written_out(list));
    written_out.chain(changes.into_iter().rev().filter_map(edit)).collect()
}

fn cleared(area: Area) -> Edit {
    Edit::Paint(area.cells().map(|cell| (cell, Tile::Floor.symbol())).collect())
}

fn marks_within(edited: &EditedLevel, area: Area) -> Vec<Mark> {
    edited.marks.iter().copied().filter(|mark| is_within(mark.area, area)).collect()
}

fn is_within(inner: Area, outer: Area) -> bool {
    outer.contains(inner.min) && outer.contains(inner.max)
}

fn shifted(area: Area, shift: Cell) -> Area {
    Area { min: area.min + shift, max: area.max + shift }
}

/// Shifts an area as far as it goes without leaving the map. One that is larger than the map keeps its top left on it.
pub(super) fn shifted_within(area: Area, shift: Cell, map: Area) -> Area {
    let size = area.max - area.min;
    let corner = map.nearest(map.nearest(area.max + shift) - size);
    Area { min: corner, max: corner + size }
}
