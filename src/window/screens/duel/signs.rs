//! What each seat is shown of the other's business: where the gold may be, and where the hero is likely to go.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Vec2};

use super::DuelMode;
use crate::{
    analysis::keeper::likely_path,
    board::KnownBoard,
    explorer::Intention,
    net::duel::Player,
    pieces::Item,
    window::{
        art::{Ink, item_sprite},
        camera::Lens,
        session::{ExplorerPlan, ExplorerPlans},
        ui::{AddPanels, Canvas, Painting, Stage, icon, text},
    },
};

const SIGN: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_panels(DuelMode::Hero, gold_signs);
}

/// Returns the keeper's guess at the hero's way, to be drawn as an explorer's plan is.
pub(super) fn likely_way(board: &KnownBoard) -> ExplorerPlans {
    let home = board.level.cast[0].area.min;
    let plan = |walker| ExplorerPlan {
        walker,
        intention: Intention::Scout,
        path: likely_path(&board.map, &board.seen, walker, home),
    };
    ExplorerPlans { all: board.hero().map(plan).into_iter().collect(), first: None }
}

/// Marks each site that the hero has still to look at. One that is out of view is marked at the stage's edge.
fn gold_signs(mut canvas: Canvas, stage: Res<Stage>, lens: Single<&Lens>, player: If<Res<Player>>) {
    let ui = canvas.region("gold signs", stage.rect);
    for site in player.board.unseen_sites() {
        let middle = stage
            .rect
            .shrink(SIGN / 2.0 + 1.0)
            .clamp(lens.rect_of(site.around(0), &canvas.layout).center())
            .round();
        let plate = bevy_egui::egui::Rect::from_center_size(middle, Vec2::splat(SIGN));
        ui.plate(plate, Ink::PANEL, Ink::GOLD);
        icon(item_sprite(Item::Gold)).tinted(Ink::STEEL).paint(&ui, middle, Align2::CENTER_CENTER);
        text("?", Ink::BONE).paint(&ui, plate.right_top() + Vec2::new(-1.0, 0.0), Align2::RIGHT_TOP);
    }
}
