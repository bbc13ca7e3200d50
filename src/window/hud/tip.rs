//! The tip beside the cursor: why a cell is refused, or the numbers of whoever stands there.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Query, Res, Single},
};
use bevy_egui::egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use crate::{
    board::{Arms, Explore, Health, Placer, Roster, Terrain, Who, tale::capitalised},
    grid::Cell,
    window::{
        art::Ink,
        camera::Lens,
        session::{Aim, Fog, Session},
        ui::{Canvas, Painting, Stage, prose},
    },
};

const MOST_ACTORS_LISTED: usize = 4;
const PADDING: Vec2 = vec2(10.0, 6.0);

#[derive(SystemParam)]
pub struct Tip<'w, 's> {
    canvas: Canvas<'w, 's>,
    stage: Res<'w, Stage>,
    lens: Single<'w, 's, &'static Lens>,
    aim: Single<'w, 's, &'static Aim>,
    session: Res<'w, Session>,
    placer: Placer<'w, 's>,
    roster: Res<'w, Roster>,
    terrain: Res<'w, Terrain>,
    fog: Res<'w, Fog>,
    actors: Query<'w, 's, (&'static Who, &'static Health, &'static Arms, Option<&'static Explore>)>,
}

impl Tip<'_, '_> {
    /// A system for `UiLayer::Tip`, on a screen where the player aims.
    pub fn draw(mut tip: Tip) {
        let Some(cell) = tip.aim.cell else { return };
        let to_lift = tip.aim.to_lift(&tip.session);
        let to_place = tip.aim.placement().filter(|_| to_lift.is_none());
        let refusal = to_place.and_then(|placement| tip.placer.check(placement).err());
        let mut lines = Vec::new();
        lines.extend(refusal.map(|why| format!("Not here: {why}.")));
        lines.extend(to_lift.map(|placed| format!("click to pick up this {:?}", placed.hazard())));
        lines.extend(tip.describe(cell));
        if lines.is_empty() {
            return;
        }
        let ui = tip.canvas.region("tip", tip.stage.rect);
        let words = prose(&lines.into_iter().map(capitalised).collect::<Vec<_>>().join("\n"), Ink::BONE);
        let shows_damage = tip.aim.hazard.is_some() && refusal.is_none();
        let rect = tip.place(cell, words.size(&ui) + PADDING, shows_damage);
        ui.plate(rect, Ink::NIGHT, if refusal.is_some() { Ink::RED } else { Ink::BRASS });
        words.paint(&ui, rect.center(), Align2::CENTER_CENTER);
    }

    /// A line for each actor on the cell, and one for any damage that is dealt there.
    fn describe(&self, cell: Cell) -> Vec<String> {
        let mut lines = Vec::new();
        let occupants = self.roster.occupants(cell).map(|(_, actor)| actor).filter(|_| !self.fog.hides(cell));
        for (who, health, arms, explore) in self.actors.iter_many(occupants).take(MOST_ACTORS_LISTED) {
            let Health { now, full } = health;
            let Arms { strength, armour } = arms;
            lines.push(format!("{:?}: health {now}/{full}, strength {strength}, armour {armour}", who.kind));
            lines.extend(explore.map(|explore| format!("carries {}", explore.walker.bag)));
        }
        if self.roster.heat(cell) > 0 && self.terrain.at(cell).is_footing() {
            lines.push(format!("whoever stands here loses {} a turn", self.roster.heat(cell)));
        }
        lines
    }

    /// Finds room for a tip of this size, where it hides nothing that the player is looking at.
    fn place(&self, cell: Cell, size: Vec2, shows_damage: bool) -> Rect {
        let cursor = self.lens.rect_of(cell.around(0), &self.canvas.layout);
        let kept_clear = cursor.expand(if shows_damage { cursor.width() + 3.0 } else { 4.0 });
        let level = &self.session.level;
        let top = if level.is_puzzle() || level.has_explorer() {
            // Beside the cursor, it would cover the forecast or the explorer's way round the fire.
            self.stage.rect.bottom() - size.y - 2.0
        } else if kept_clear.bottom() + size.y < self.stage.rect.bottom() {
            kept_clear.bottom()
        } else {
            kept_clear.top() - size.y
        };
        let corner = pos2(kept_clear.center().x - size.x / 2.0, top);
        Rect::from_min_size(
            corner.min(self.canvas.layout.window.max - size).max(Pos2::ZERO).round(),
            size.round(),
        )
    }
}
