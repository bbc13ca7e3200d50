//! What only a hunt has: taking the explorer over, seeing through the fog, and the explorer's own words.

use bevy::prelude::*;
use bevy_egui::egui::Margin;

use super::{
    PlayMode,
    agent::is_an_agents_game,
    part::{Driver, HuntRole, HuntState, act},
    roles::ChangeRole,
};
use crate::{
    board::{CurrentLevel, Explore, Placer, Progress, Terrain, Who},
    grid::Heading,
    pieces::{Action, Effect, Tile, Walker},
    window::{
        hud::{BoardLayout, speech_bubble},
        input::{AddActions, Control, ScreenAction},
        session::{Aim, Clock, ExplorerPlans, Fog, FogCover},
        state::{FrameSet, has_focus},
        ui::{AddPanels, Canvas, Containers, Mood, key_button},
    },
};

const BUTTON_WIDTH: f32 = 56.0;

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<HuntAction, _>(has_focus(PlayMode::Hunt));
    app.add_observer(take_over).add_observer(lead_the_explorer).add_observer(thin_the_fog);
    app.add_systems(
        Update,
        pause_when_stuck.in_set(FrameSet::Draw).run_if(resource_changed::<ExplorerPlans>),
    );
    app.add_panels(PlayMode::Hunt, explorers_strip.run_if(not(is_an_agents_game)));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum HuntAction {
    /// Takes the explorer over from its own mind, or hands it back.
    TakeOver,
    Act(Action),
    /// Takes the actions that lead one cell that way.
    Head(Heading),
    ToggleTrueMap,
}

impl ScreenAction for HuntAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::TakeOver, Self::TakeOver),
        (Control::TrueMap, Self::ToggleTrueMap),
        (Control::Explorer(Action::Forward), Self::Act(Action::Forward)),
        (Control::Explorer(Action::Left), Self::Act(Action::Left)),
        (Control::Explorer(Action::Right), Self::Act(Action::Right)),
        (Control::Explorer(Action::Chop), Self::Act(Action::Chop)),
        (Control::Explorer(Action::Open), Self::Act(Action::Open)),
        (Control::Explorer(Action::Blast), Self::Act(Action::Blast)),
    ];
}

fn take_over(
    action: On<HuntAction>,
    placer: Placer,
    mut hunt: ResMut<HuntState>,
    mut aim: Single<&mut Aim>,
    mut clock: ResMut<Clock>,
) {
    match (*action, &hunt.driver) {
        _ if hunt.is_contested() => {}
        (HuntAction::TakeOver, Driver::OwnMind) => {
            hunt.driver = Driver::Player;
            aim.hazard = None;
            clock.set_playing(false);
        }
        (HuntAction::TakeOver, Driver::Player) => {
            hunt.driver = Driver::OwnMind;
            aim.draw_a_card(placer.level(), &placer);
        }
        _ => {}
    }
}

fn lead_the_explorer(
    action: On<HuntAction>,
    hunt: Res<HuntState>,
    level: Res<CurrentLevel>,
    terrain: Res<Terrain>,
    explorers: Query<(&Who, &Explore)>,
    mut commands: Commands,
) {
    let first = explorers.iter().find(|(who, _)| Some(who.id) == level.first_explorer());
    let actions = match (*action, first) {
        (HuntAction::Act(action), _) => vec![action],
        (HuntAction::Head(way), Some((_, explore))) => {
            stride(explore.walker, way, terrain.at(explore.walker.cell.step(way)))
        }
        _ => return,
    };
    for action in actions.into_iter().filter(|_| matches!(hunt.driver, Driver::Player)) {
        commands.queue(move |world: &mut World| act(world, action));
    }
}

/// Lists the actions for one press of an arrow: to face that way, use whatever tool the tile needs, and step in.
/// Dynamite, a stone or a raft is spent only by a press toward what the explorer already faces.
fn stride(mut walker: Walker, way: Heading, tile: Tile) -> Vec<Action> {
    let mut actions = Vec::new();
    while walker.heading != way {
        let turn = walker.toward(way, tile);
        walker.act(turn, tile, |_, _| {});
        actions.push(turn);
    }
    let may_spend = actions.is_empty();
    if walker.bag.can_enter(tile, walker.afloat) {
        actions.extend(walker.bag.clears(tile));
        actions.push(Action::Forward);
    } else if may_spend && Action::Forward.effect(tile, walker.bag, walker.afloat).is_a_step() {
        actions.push(Action::Forward);
    } else if may_spend && Action::Blast.effect(tile, walker.bag, walker.afloat) != Effect::Nothing {
        actions.extend([Action::Blast, Action::Forward]);
    }
    actions
}

fn thin_the_fog(action: On<HuntAction>, hunt: Res<HuntState>, mut fog: ResMut<Fog>) {
    if *action == HuntAction::ToggleTrueMap && hunt.role != Some(HuntRole::Race) {
        fog.cover = if fog.cover == FogCover::Thick { FogCover::Thin } else { FogCover::Thick };
    }
}

/// An explorer that has given up would wait out the turns, which is nothing to watch.
fn pause_when_stuck(
    plans: Res<ExplorerPlans>,
    hunt: Res<HuntState>,
    mut clock: ResMut<Clock>,
    mut was_stuck: Local<bool>,
) {
    let is_stuck = matches!(hunt.driver, Driver::OwnMind)
        && plans.first.as_ref().is_some_and(|plan| plan.intention.is_stuck());
    if is_stuck && !*was_stuck {
        clock.set_playing(false);
    }
    *was_stuck = is_stuck;
}

/// Draws what the explorer means to do, beside the buttons that overrule it or look past it.
fn explorers_strip(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    hunt: Res<HuntState>,
    plans: Res<ExplorerPlans>,
    progress: Res<Progress>,
    fog: Res<Fog>,
) {
    let plan = plans.first.as_ref().filter(|_| progress.outcome.is_none());
    let words = match (&hunt.driver, plan) {
        (_, None) => "The hunt is over.".into(),
        (Driver::OwnMind, Some(plan)) => plan.intention.to_string(),
        _ if hunt.role == Some(HuntRole::Race) => {
            "You lead. I use a tool on whatever you walk me into.".into()
        }
        _ => "You lead, and I follow. The dots show the way that I would go.".into(),
    };
    let take_over = match hunt.driver {
        Driver::Player => key_button("Hand back", HuntAction::TakeOver).mood(Mood::Lit),
        _ => key_button("Take over", HuntAction::TakeOver).mood(Mood::enabled_if(plan.is_some())),
    };
    let true_map =
        key_button("True map", HuntAction::ToggleTrueMap).mood(Mood::lit_if(fog.cover == FogCover::Thin));

    let mut strip = canvas
        .region("explorer's strip", layout.strip)
        .padded(Margin::symmetric(3, 2))
        .leftward()
        .with_gap(2.0);
    let height = strip.available_height();
    strip.add(key_button("Part", ChangeRole).at_least(0.0, height));
    if !hunt.is_contested() {
        strip.add(true_map.at_least(BUTTON_WIDTH, height));
        strip.add(take_over.at_least(BUTTON_WIDTH, height));
    }
    speech_bubble(&mut strip, &words);
}
