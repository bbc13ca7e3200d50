//! The level's fields, or those of the selected entry, as rows that the keys or the mouse can change.

use bevy::prelude::*;

use super::{
    Desk, Paint, Selection, Tools,
    paints::spelt_out,
    row::{Control, Row, find, rows_of},
    schema::{self, Form},
};
use crate::{
    grid::Heading,
    level::{Edit, PathStep},
    window::{intent::Intent, notice::Notices},
};

#[derive(Resource, Default)]
pub struct Inspector {
    pub highlight: usize,
    /// Whether the arrows and Enter are its own, and not the map's.
    pub has_keys: bool,
    /// The row that is being typed into, and the text so far.
    pub typing: Option<(Row, String)>,
}

impl Inspector {
    /// With their title.
    pub fn rows(desk: &Desk, tools: &Tools) -> (String, Vec<Row>) {
        let button = |label: &str, help, control| Row::new(label, String::new(), help, control);
        if let Some(Selection::Entry(list, nth)) = tools.selection {
            let mut rows =
                rows_of(desk, &[PathStep::Field(list), PathStep::Entry(nth)], schema::of_entries(list));
            let paint = tools.selected_mark(desk).map(|mark| mark.paint);
            if let Some(Paint::Actor(kind)) = paint {
                let stats = kind.stats();
                let usual = [
                    stats.health.to_string(),
                    stats.strength.start().to_string(),
                    stats.armour.to_string(),
                    format!("{:?}", stats.gait),
                ];
                rows.iter_mut().rev().zip(usual.into_iter().rev()).for_each(|(row, usual)| row.usual = usual);
            }
            rows.extend(
                (list != "ships").then(|| button("Remove", "Takes it out of the level.", Control::Remove)),
            );
            rows.push(button("← The whole level", "Back to the level's own fields.", Control::Open(None)));
            return (paint.map_or(format!("wave {}", nth + 1), Paint::name), rows);
        }
        let open = |label: String, list, nth| {
            button(&label, "Shows its fields.", Control::Open(Some(Selection::Entry(list, nth))))
        };
        if desk.is_raid() {
            let waves = find(desk, &[PathStep::Field("waves")]).map_or(1, |waves| waves.entries().len());
            let waves = (0..waves).map(|nth| open(format!("Wave {}", nth + 1), "waves", nth));
            let add = button("Add a wave", "Another group of saucers.", Control::AddWave);
            return (
                "the level".into(),
                rows_of(desk, &[], schema::RAID).into_iter().chain(waves).chain([add]).collect(),
            );
        }
        let (size, help) = (desk.area().max, "Cells are added or cut at the right and the bottom.");
        let mut rows = vec![
            Row::new("width", (size.x + 1).to_string(), help, Control::Width),
            Row::new("height", (size.y + 1).to_string(), help, Control::Height),
        ];
        if desk.outline.is_some() {
            let mut fields = rows_of(desk, &[], schema::BOARD);
            fields.splice(1..1, rows);
            rows = fields;
            rows.extend(
                find(desk, &[PathStep::Field("duel")])
                    .into_iter()
                    .flat_map(|_| rows_of(desk, &[PathStep::Field("duel")], schema::DUEL)),
            );
        }
        rows.extend(desk.marks.iter().rev().map(|mark| {
            open(
                format!("{} at {}", mark.paint.name().trim_start_matches("a standing "), mark.area.min),
                mark.list,
                mark.nth,
            )
        }));
        ("the level".into(), rows)
    }

    /// As Enter does: presses a button, turns a choice, or begins typing.
    pub fn activate(&mut self, row: &Row, desk: &mut Desk, tools: &mut Tools) {
        match row.control {
            Control::Open(selection) => {
                desk.edit(spelt_out(desk, "waves").filter(|_| selection.is_some()), false);
                (tools.selection, self.highlight) = (selection, 0);
            }
            Control::Remove => tools.delete(desk),
            Control::AddWave => {
                let add = Edit::Set(
                    vec![PathStep::Field("waves"), PathStep::Entry(usize::MAX)],
                    "(count: 4, after: 300)".into(),
                );
                desk.edit(spelt_out(desk, "waves").into_iter().chain([add]), false);
            }
            Control::Value(_, Form::OneOf(_)) => Self::turn(row, true, desk),
            _ => self.typing = Some((row.clone(), row.value.clone())),
        }
    }

    pub fn turn(row: &Row, up: bool, desk: &mut Desk) {
        desk.edit(row.edits(desk, &row.turned(up)).unwrap_or_default(), false);
    }

    /// Whatever was being typed goes into the level, unless it makes no sense.
    pub fn finish_typing(&mut self, desk: &mut Desk, notices: &mut Notices) {
        let Some((row, typed)) = self.typing.take().filter(|(row, typed)| row.value != *typed) else {
            return;
        };
        match row.edits(desk, &typed) {
            Ok(edits) => _ = desk.edit(edits, false),
            Err(expected) => notices.tell(format!("The {} is unchanged: it takes {expected}.", row.label)),
        }
    }
}

pub(super) fn commit(mut inspector: ResMut<Inspector>, mut desk: ResMut<Desk>, mut notices: ResMut<Notices>) {
    inspector.finish_typing(&mut desk, &mut notices);
}

pub(super) fn let_go(mut inspector: ResMut<Inspector>, mut commands: Commands) {
    inspector.has_keys = false;
    commands.run_system_cached(commit);
}

pub(super) fn obey(
    In(intent): In<Intent>,
    mut inspector: ResMut<Inspector>,
    mut desk: ResMut<Desk>,
    mut tools: ResMut<Tools>,
    mut notices: ResMut<Notices>,
) {
    let was_typing = inspector.typing.is_some();
    if intent == Intent::Back {
        inspector.typing = None;
    }
    inspector.finish_typing(&mut desk, &mut notices);
    let (_, rows) = Inspector::rows(&desk, &tools);
    let at = inspector.highlight.min(rows.len() - 1);
    match intent {
        Intent::Back | Intent::Confirm if was_typing => {}
        Intent::Back | Intent::SwitchPane => inspector.has_keys = !inspector.has_keys,
        Intent::Confirm => inspector.activate(&rows[at], &mut desk, &mut tools),
        Intent::Nudge(Heading::North) => inspector.highlight = (at + rows.len() - 1) % rows.len(),
        Intent::Nudge(Heading::South) => inspector.highlight = (at + 1) % rows.len(),
        Intent::Nudge(way) if rows[at].turns() => Inspector::turn(&rows[at], way == Heading::East, &mut desk),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{level::Library, window::editor::Job};

    #[test]
    fn a_spawners_kinds_are_counted_and_can_be_changed() {
        let mut desk = Desk::open(&Library::default(), &Job::Existing("classic".into())).unwrap();
        desk.reread();
        let mut tools = Tools::default();
        tools.selection = Some(Selection::Entry("spawners", 0));
        let row = |desk: &Desk, kind: &str| {
            Inspector::rows(desk, &tools).1.into_iter().find(|row| row.label == kind).unwrap()
        };
        assert_eq!(["Dorc", "Borc", "Dragon"].map(|kind| row(&desk, kind).value), ["1", "1", "0"]);
        Inspector::turn(&row(&desk, "Dragon"), true, &mut desk);
        Inspector::turn(&row(&desk, "Borc"), false, &mut desk);
        assert!(desk.document.source().text().contains("kinds: [Dorc, Porc, Dragon]"));
    }
}
