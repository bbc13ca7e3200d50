//! Beside the cursor: why a cell is refused, or the numbers of whoever stands there.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2},
};

use super::{Coat, pen::Easel, prose};
use crate::{
    board::{Arms, Explore, Health, Placer, Roster, Terrain, Who, tale::capitalised},
    window::{
        art::Ink,
        play::{Aim, Outlook, Session},
        screen::{Screen, attending},
        stage::{Lens, Revealed},
    },
};

const MOST_LISTED: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, tip.in_set(Coat::Tip).run_if(attending(Screen::Play)));
}

fn tip(
    mut easel: Easel,
    (aim, session): (Res<Aim>, Res<Session>),
    lens: Res<Lens>,
    placer: Placer,
    (roster, terrain): (Res<Roster>, Res<Terrain>),
    (outlook, revealed): (Res<Outlook>, Res<Revealed>),
    actors: Query<(&Who, &Health, &Arms, Option<&Explore>)>,
) {
    let Some(cell) = aim.cell else { return };
    let lift = aim.to_lift(&session);
    let refusal =
        aim.placement().filter(|_| lift.is_none()).and_then(|placement| placer.check(placement).err());
    let mut lines: Vec<_> = refusal.iter().map(|why| format!("Not here: {why}.")).collect();
    lines.extend(lift.map(|placed| format!("click to pick up this {:?}", placed.hazard())));
    let listed = if outlook.is_fogged(cell) && !revealed.0 { 0 } else { MOST_LISTED };
    let here = actors.iter_many(roster.occupants(cell).map(|(_, actor)| actor)).take(listed);
    for (who, Health { now, full }, Arms { strength, armour }, explore) in here {
        lines.push(format!("{:?}: health {now}/{full}, strength {strength}, armour {armour}", who.kind));
        lines.extend(explore.map(|explore| format!("carries {}", explore.walker.bag)));
    }
    if roster.heat(cell) > 0 && terrain.at(cell).is_footing() {
        lines.push(format!("whoever stands here loses {} a turn", roster.heat(cell)));
    }
    if lines.is_empty() {
        return;
    }

    let (cursor, stage) = (easel.layout.rect_of(&lens, cell.around(0)), easel.layout.stage);
    // Clear of the cells around the cursor, whose damage may be on show.
    let clear =
        cursor.expand(if aim.hazard.is_some() && refusal.is_none() { cursor.width() + 3.0 } else { 4.0 });
    let pen = easel.pen("tip");
    let text = pen.lay_out(prose::coloured(
        &lines.into_iter().map(capitalised).collect::<Vec<_>>().join("\n"),
        Ink::BONE,
    ));
    let size = text.size() + egui::vec2(10.0, 6.0);
    let top = match clear.bottom() + size.y < stage.bottom() {
        // It would cover a puzzle's forecast, or the explorer's way round the fire.
        _ if session.level.is_puzzle() || session.level.has_explorer() => stage.bottom() - size.y - 2.0,
        true => clear.bottom(),
        false => clear.top() - size.y,
    };
    let corner =
        egui::pos2(clear.center().x - size.x / 2.0, top).min(pen.window().max - size).max(egui::Pos2::ZERO);
    let rect = egui::Rect::from_min_size(corner.round(), size.round());
    pen.plate(rect, Ink::NIGHT, if refusal.is_some() { Ink::RED } else { Ink::BRASS });
    pen.put(rect.center(), Align2::CENTER_CENTER, text);
}
