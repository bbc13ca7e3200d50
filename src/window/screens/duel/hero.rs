//! Playing the hero: each key, click or tap becomes a wish for the coming turn.

use bevy::prelude::*;

use super::DuelMode;
use crate::{
    grid::Heading,
    net::duel::{Player, Wish},
    pieces::Action,
    window::{
        art::Ink,
        camera::StagePointer,
        hud::{BoardLayout, how_to_walk},
        input::{AddActions, Control, HeldControls, ScreenAction},
        session::Aim,
        state::{FrameSet, has_focus},
        ui::{AddPanels, Canvas, Containers, button_row, key_button, text},
    },
};

/// A key that has been down for this many seconds is wished again on every turn.
const HOLD_SECONDS: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<HeroAction, _>(has_focus(DuelMode::Hero)).add_observer(wish);
    app.add_systems(OnEnter(DuelMode::Hero), |mut commands: Commands| {
        commands.spawn((Name::new("Hero's keys"), HeldKey::default(), DespawnOnExit(DuelMode::Hero)));
    });
    app.add_systems(Update, repeat_a_held_key.in_set(FrameSet::Logic).run_if(has_focus(DuelMode::Hero)));
    app.add_observer(follow_the_pointer.run_if(in_state(DuelMode::Hero)));
    app.add_panels(DuelMode::Hero, moves_panel);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct HeroAction(Wish);

impl ScreenAction for HeroAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self(Wish::Head(Heading::North))),
        (Control::Arrow(Heading::East), Self(Wish::Head(Heading::East))),
        (Control::Arrow(Heading::South), Self(Wish::Head(Heading::South))),
        (Control::Arrow(Heading::West), Self(Wish::Head(Heading::West))),
        (Control::Explorer(Action::Forward), Self(Wish::Act(Action::Forward))),
        (Control::Explorer(Action::Left), Self(Wish::Act(Action::Left))),
        (Control::Explorer(Action::Right), Self(Wish::Act(Action::Right))),
        (Control::Explorer(Action::Chop), Self(Wish::Act(Action::Chop))),
        (Control::Explorer(Action::Open), Self(Wish::Act(Action::Open))),
        (Control::Explorer(Action::Blast), Self(Wish::Act(Action::Blast))),
        (Control::Confirm, Self(Wish::Act(Action::Blast))),
        (Control::PlayPause, Self(Wish::Act(Action::Wait))),
        (Control::Step, Self(Wish::Act(Action::Wait))),
    ];
}

#[derive(Component, Default)]
struct HeldKey {
    action: Option<HeroAction>,
    seconds: f32,
}

/// The keyboard's own repeats of a held key are ignored, since they would pile up between turns.
fn wish(action: On<HeroAction>, held: Single<&HeldKey>, mut player: If<ResMut<Player>>) {
    if held.action != Some(*action) {
        player.wish(action.0);
    }
}

fn follow_the_pointer(pointer: On<StagePointer>, mut aim: Single<&mut Aim>, mut player: If<ResMut<Player>>) {
    match *pointer {
        StagePointer::Moved(cell) => aim.point_at(cell),
        StagePointer::Pressed if let Some(way) = player.board.hero().and_then(|hero| aim.way_for(hero)) => {
            player.wish(Wish::Head(way));
        }
        _ => {}
    }
}

fn repeat_a_held_key(
    controls: HeldControls,
    time: Res<Time<Real>>,
    mut held: Single<&mut HeldKey>,
    mut player: If<ResMut<Player>>,
) {
    let action = controls.actions().next();
    let seconds = if action == held.action { held.seconds + time.delta_secs() } else { 0.0 };
    **held = HeldKey { action, seconds };
    let is_wanted = seconds > HOLD_SECONDS && !player.has_answered && player.wishes.is_empty();
    if let Some(HeroAction(wish)) = action.filter(|_| is_wanted) {
        player.wish(wish);
    }
}

/// The hero has no hand, so its other moves are in the hand's place.
fn moves_panel(mut canvas: Canvas, layout: Res<BoardLayout>) {
    let mut panel = canvas.region("hero's moves", layout.hand).panel("Your moves").with_gap(3.0);
    panel.add(text(format!("{} You face a way before you step.", how_to_walk(*canvas.device)), Ink::SILVER));
    let moves =
        [("Wait", Action::Wait), ("Chop", Action::Chop), ("Open", Action::Open), ("Blast", Action::Blast)];
    let buttons = moves.map(|(label, action)| key_button(label, HeroAction(Wish::Act(action))));
    button_row(&mut panel.upward().control_row(20.0), 2.0, buttons);
}
