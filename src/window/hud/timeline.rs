//! A game's turns side by side, with a mark for what happens in each. Dragging along it seeks.

use bevy::ecs::event::{Event, GlobalTrigger};
use bevy_egui::egui::{Margin, Sense, Ui};

use crate::{
    board::{Fate, Timed, Who},
    pieces::{Catalogue, Kind, KindDefinition, Side},
    window::{
        art::{Ink, kind_sprite},
        ui::{Containers, Kit, Painting, icon, text},
    },
};

const WIDEST_SLOT: f32 = 34.0;
/// A slot that is at least this wide shows whose mark it has.
const WIDE_SLOT: f32 = 22.0;
const LIKENESS: f32 = 11.0;
/// A slot that is narrower than this has no room for its number.
const NARROW_SLOT: f32 = 13.0;
/// Rather than be narrower than this, a slot stands for several turns.
const NARROWEST_SLOT: f32 = 5.0;

/// Something that happens to an actor of this kind. Of two in one slot, the greater is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TurnMark {
    MonsterWounded(Kind),
    HeroWounded(Kind),
    MonsterKilled(Kind),
    HeroSaved(Kind),
    HeroKilled(Kind),
}

impl TurnMark {
    pub fn of_a_wound(who: Who) -> Self {
        if who.side == Side::Heroes { Self::HeroWounded(who.kind) } else { Self::MonsterWounded(who.kind) }
    }

    pub fn of_fate(fate: Fate, who: Who) -> Option<Self> {
        match (fate, who.side) {
            (Fate::Saved, _) => Some(Self::HeroSaved(who.kind)),
            (Fate::Killed(_) | Fate::Perished(_), Side::Heroes) => Some(Self::HeroKilled(who.kind)),
            (Fate::Killed(_) | Fate::Perished(_), Side::Monsters) => Some(Self::MonsterKilled(who.kind)),
            (Fate::WanderedOff, _) => None,
        }
    }

    fn picture(self, pieces: &Catalogue) -> (&'static str, &KindDefinition) {
        match self {
            Self::MonsterWounded(kind) | Self::HeroWounded(kind) => ("forecast_wound", &pieces[kind]),
            Self::HeroSaved(kind) => ("forecast_safe", &pieces[kind]),
            Self::MonsterKilled(kind) | Self::HeroKilled(kind) => ("forecast_death", &pieces[kind]),
        }
    }
}

pub struct Timeline<'a> {
    /// There is one for each turn, from turn 0.
    pub marks: &'a [Option<TurnMark>],
    pub placements: &'a [Timed],
    pub now: u32,
    pub pieces: &'a Catalogue,
}

impl Timeline<'_> {
    /// Takes at most this much of the row. `seek` makes the event that asks for a turn.
    pub fn show<E: for<'a> Event<Trigger<'a> = GlobalTrigger>>(
        &self,
        row: &mut Ui,
        width: f32,
        seek: fn(u32) -> E,
    ) {
        let turns_a_slot = self.marks.len().div_ceil((width / NARROWEST_SLOT).max(1.0) as usize).max(1);
        let slots = self.marks.len().div_ceil(turns_a_slot);
        let pitch = (width / slots as f32).floor().clamp(1.0, row.tappable(WIDEST_SLOT));
        let mut track = row.column(pitch * slots as f32).rightward().with_gap(1.0);
        for (first, marks) in (0..).step_by(turns_a_slot).zip(self.marks.chunks(turns_a_slot)) {
            let turns = first..first + marks.len() as u32;
            let mut slot = track.column(pitch - 1.0);
            let mark = marks.iter().flatten().max().map(|mark| mark.picture(self.pieces));
            draw_slot(&mut slot, first, turns.contains(&self.now), mark);
            if self.placements.iter().any(|order| turns.contains(&(order.turn - 1))) {
                slot.fill(slot.max_rect().with_min_y(slot.max_rect().bottom() - 2.0), Ink::FLAME);
            }
        }

        let response = track.interact(track.max_rect(), track.next_auto_id(), Sense::CLICK | Sense::DRAG);
        if let Some(pointer) = response.interact_pointer_pos() {
            let turn = ((pointer.x - response.rect.left()) / pitch * turns_a_slot as f32) as usize;
            let turn = turn.min(self.marks.len().saturating_sub(1)) as u32;
            if turn != self.now {
                track.trigger(seek(turn));
            }
        }
    }
}

/// The room that is left in a row, for words that line up with those on a button.
pub fn words_beside(row: &mut Ui, margin: i8) -> Ui {
    row.padded(Margin { left: margin, right: margin, top: 2, bottom: 0 }).rightward()
}

fn draw_slot(slot: &mut Ui, turn: u32, is_now: bool, mark: Option<(&str, &KindDefinition)>) {
    let rect = slot.max_rect();
    let (fill, edge, ink) =
        if is_now { (Ink::STONE, Ink::GOLD, Ink::BONE) } else { (Ink::PANEL, Ink::MORTAR, Ink::STEEL) };
    slot.plate(rect, fill, edge);
    let pitch = rect.width() + 1.0;
    let mut row = slot.rightward();
    match mark {
        None if pitch >= NARROW_SLOT => {
            words_beside(&mut row, 0).middle().add(text(turn.to_string(), ink));
        }
        None => {}
        Some((picture, kind)) => {
            // A likeness tells whose mark it is, where there is room for one.
            if pitch >= WIDE_SLOT {
                let name = kind_sprite(kind);
                let likeness = icon(&name).scaled(LIKENESS / icon(&name).size(slot).max_elem());
                row.column(LIKENESS + 2.0).middle().add(likeness);
            }
            row.middle().add(icon(picture).tinted(Ink::of(&kind.appearance)));
        }
    }
}
