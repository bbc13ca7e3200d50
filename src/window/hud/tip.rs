//! The one line at the edge of the stage: why a cell is refused, or the rule that matters most there.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Res, Single},
};
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, pos2, vec2};

use super::card::card_words;
use crate::{
    board::{AllHazards, CurrentLevel, Placer, Progress, Roster, Terrain, tale::capitalised},
    grid::Cell,
    pieces::Placement,
    window::{
        art::Ink,
        camera::Lens,
        session::{Aim, Liftable},
        ui::{Canvas, Painting, Stage, prose},
    },
};

const PADDING: Vec2 = vec2(10.0, 5.0);
/// A sum is written out if it has no more terms than this.
const MOST_TERMS: usize = 6;

#[derive(SystemParam)]
pub struct Tip<'w, 's> {
    canvas: Canvas<'w, 's>,
    stage: Res<'w, Stage>,
    lens: Single<'w, 's, &'static Lens>,
    aim: Single<'w, 's, &'static Aim>,
    level: Res<'w, CurrentLevel>,
    liftable: Res<'w, Liftable>,
    placer: Placer<'w, 's>,
    roster: Res<'w, Roster>,
    terrain: Res<'w, Terrain>,
    progress: Res<'w, Progress>,
    hazards: AllHazards<'w, 's>,
}

impl Tip<'_, '_> {
    /// A system for `UiLayer::Tip`, on a screen where the player aims.
    pub fn draw(mut tip: Tip) {
        let Some(cell) = tip.aim.cell else { return };
        let pieces = &tip.level.pieces;
        let held = tip.aim.placement(&tip.level);
        let (words, edge) =
            match (tip.aim.to_lift(&tip.liftable, &tip.placer), held.map(|held| tip.placer.check(held))) {
                (Some(placed), _) => (
                    Some(format!(
                        "{} to pick up this {}.",
                        tip.canvas.device.click(),
                        pieces[placed.hazard].name
                    )),
                    Ink::BRASS,
                ),
                (None, Some(Err(why))) => (Some(format!("not here: {why}.")), Ink::RED),
                (None, _) => {
                    let words = tip.on_the_heat(cell, held).or_else(|| tip.on_what_lies_at(cell));
                    (words.or_else(|| held.map(|held| tip.on_the_card(held))), Ink::BRASS)
                }
            };
        let Some(words) = words else { return };
        let cursor = tip.lens.rect_of(cell.around(0), &tip.canvas.layout);
        let ui = tip.canvas.region("tip", tip.stage.rect);
        hang_on_the_wall(&ui, &capitalised(words), edge, Some(cursor));
    }

    /// Explains the number on a cell. With a hazard in hand, it does so only where that adds to other heat.
    fn on_the_heat(&self, cell: Cell, held: Option<Placement>) -> Option<String> {
        let pieces = &self.level.pieces;
        let lit = self
            .hazards
            .iter()
            .filter(|(_, fuse)| fuse.is_lit(self.progress.turn))
            .map(|(placement, _)| placement);
        let heat_here = |placement: Placement| {
            let touch = pieces.reach(placement, &self.terrain).find(|touch| touch.cell == cell)?;
            Some(pieces[placement.hazard].heat_of(touch)).filter(|&heat| heat != 0)
        };
        let terms: Vec<_> = lit.chain(held).filter_map(heat_here).collect();
        let total: i32 = terms.iter().sum();
        let damage = self.roster.exposure(cell).damage;
        match terms[..] {
            _ if !self.terrain.at(cell).is_footing() => None,
            [_, _, ..] if terms.len() <= MOST_TERMS => {
                let sum =
                    terms.iter().map(i32::to_string).collect::<Vec<_>>().join(" + ").replace("+ -", "- ");
                Some(format!("heat adds up: {sum} = {total} here."))
            }
            _ if held.is_some() => None,
            _ if damage > total.max(0) => {
                Some(format!("whoever stands here loses {damage}. Only heat makes a walker step aside."))
            }
            [] => None,
            _ if total < 0 => Some(format!("heat {total}: cooler than bare floor, so it draws walkers.")),
            _ => Some(format!("heat {total}: whoever stands here loses {damage} a turn.")),
        }
    }

    /// Explains a hatch, or a hazard that does more than give off heat.
    fn on_what_lies_at(&self, cell: Cell) -> Option<String> {
        let (level, turn) = (&self.level, self.progress.turn);
        if let Some(entrance) = level.next_entrances(turn).find(|entrance| entrance.role.area.min == cell) {
            let when = match entrance.turn - turn {
                1 => "on this turn".into(),
                turns => format!("in {turns} turns"),
            };
            return Some(format!(
                "{} comes up here {when}.",
                level.pieces[entrance.role.kind].in_a_sentence(true)
            ));
        }
        let mut here =
            self.hazards.iter().map(|(placement, _)| placement).filter(|placement| placement.cell == cell);
        here.find(|placement| !level.pieces[placement.hazard].conduct.is_empty())
            .map(|lying| self.on_the_card(lying))
    }

    fn on_the_card(&self, held: Placement) -> String {
        let pieces = &self.level.pieces;
        let hazard = &pieces[held.hazard];
        let words = if hazard.conduct.is_empty() {
            card_words(hazard, pieces)
        } else {
            pieces.explain(&hazard.conduct).join(" ")
        };
        format!("{}. {}.", hazard.name, words.trim_end_matches('.'))
    }
}

/// Hangs a plate of words along the top of the stage, where the wall is, or along its foot if the cursor is there.
pub fn hang_on_the_wall(stage: &Ui, words: &str, edge: Ink, cursor: Option<Rect>) {
    let room = stage.max_rect();
    let words = prose(words, Ink::BONE).rows(3).within(room.width() - PADDING.x);
    let size = (words.size(stage) + PADDING).round();
    let is_in_the_way = cursor.is_some_and(|cursor| cursor.center().y < room.top() + size.y);
    let top = if is_in_the_way { room.bottom() - size.y } else { room.top() };
    let rect = Rect::from_min_size(pos2(room.center().x - size.x / 2.0, top).round(), size);
    stage.plate(rect, Ink::NIGHT, edge);
    words.paint(stage, rect.center(), Align2::CENTER_CENTER);
}
