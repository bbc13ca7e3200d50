//! The panels that every board has: the top bar, the heroes, the hand and the tale.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    actions::{PlayAction, WaitAMove},
    agent::is_an_agents_game,
    help::HUNT_PREMISE,
    hints::Hints,
    part::{HuntRole, HuntState, is_racing},
    roles::{RoleScore, is_choosing},
};
use crate::{
    board::{Progress, tale::goal},
    pieces::Relic,
    window::{
        art::Ink,
        hud::{
            BoardLayout, HandPanel, PREMISE, TalePanel, Tip, bar_button, heroes_panel, lay_out_board,
            transport_buttons, walker_panel,
        },
        playback::Playback,
        session::Clock,
        state::{FrameSet, Screen, has_focus},
        ui::{AddPanels, Canvas, Containers, Mood, UiLayer, bar_with_dial, heading, key_button, prose, text},
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_running = |score: RoleScore| !score.is_over();
    app.add_systems(Update, lay_out_board.in_set(FrameSet::Layout).run_if(in_state(Screen::Play)));
    app.add_panels(
        Screen::Play,
        (
            top_bar,
            heroes_panel,
            (hand_panel.run_if(is_running).run_if(not(is_choosing)).run_if(not(is_racing)), tale_panel)
                .chain()
                .run_if(not(is_an_agents_game)),
        ),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (Tip::draw, walker_panel).in_set(UiLayer::Tip).run_if(has_focus(Screen::Play)),
    );
}

fn top_bar(
    mut canvas: Canvas,
    playback: Res<Playback>,
    progress: Res<Progress>,
    clock: Res<Clock>,
    score: RoleScore,
) {
    let [mut left, mut right] = bar_with_dial(&mut canvas, "TURN", progress.turn);
    heading(&mut left, &playback.level.name, &score.aim().unwrap_or_else(|| goal(&playback.level)));
    if score.hunt.role != Some(HuntRole::Race) {
        return transport_buttons(
            &mut right,
            &playback,
            &clock,
            &progress,
            PlayAction::Rewind,
            PlayAction::Restart,
        );
    }
    let if_begun = Mood::enabled_if(!playback.is_untouched());
    let mut buttons = right.with_gap(1.0);
    buttons.add(bar_button("Restart", "restart", 44.0, PlayAction::Restart).mood(if_begun));
    buttons.add(bar_button("Wait", "step", 44.0, WaitAMove).mood(Mood::enabled_if(!score.is_over())));
    buttons.add(bar_button("Rewind", "rewind", 44.0, PlayAction::Rewind).mood(if_begun));
}

fn hand_panel(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    playback: Res<Playback>,
    hunt: Res<HuntState>,
    hand: HandPanel,
) {
    let mut ui = canvas.region("hand", layout.hand);
    if !playback.level.hand.is_empty() {
        return hand.show(&mut ui, |copies| if copies == 0 { "Placed" } else { "Too late" });
    }
    let mut panel = ui.panel("Hand");
    let words = text("This level deals no hazards.", Ink::STEEL);
    if hunt.may_borrow(&playback) {
        let mut column = panel.downward().with_gap(8.0);
        column.add_space(4.0);
        column.add(words);
        column.add(key_button("Borrow some anyway", PlayAction::Borrow).at_least(150.0, 20.0));
    } else {
        panel.middle().add(words);
    }
}

/// A hint takes the log's place, and so does a puzzle's story until the heroes are sent in.
fn tale_panel(
    mut tale: TalePanel,
    playback: Res<Playback>,
    progress: Res<Progress>,
    hints: Option<Single<&Hints>>,
) {
    let level = &playback.level;
    let story = match &level.story {
        Some(story) => story,
        _ if level.has_explorer() => HUNT_PREMISE,
        _ => PREMISE,
    };
    let on_a_relic = |&relic: &Relic| {
        let relic = &level.pieces[relic];
        format!("\n{}: {}", relic.name, level.pieces.explain(&relic.conduct).join(" "))
    };
    let story =
        &level.pieces.held.iter().map(on_a_relic).fold(story.to_owned(), |story, relic| story + &relic);
    let hint = hints.map(|hints| hints.current(&playback)).filter(|_| progress.outcome.is_none());
    if let Some(hint) = hint {
        tale.show_passage("Hint", prose(&hint.words, Ink::BONE));
    } else if level.is_puzzle() && progress.turn == 0 {
        tale.show_passage(level.chapter.as_deref().unwrap_or(TalePanel::TITLE), prose(story, Ink::STEEL));
    } else {
        tale.show_log(story);
    }
}
