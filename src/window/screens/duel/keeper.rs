//! Playing the keeper: aiming a card, and marking the ground with it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{DuelMode, mirror::mark_at_once};
use crate::{
    board::{CurrentLevel, Placer, sighting::DuelSeat},
    grid::Heading,
    net::duel::{Player, Wish},
    window::{
        camera::StagePointer,
        hud::{BoardLayout, HandAction, HandPanel, Tip, walker_panel},
        input::{AddActions, Control, ScreenAction},
        session::Aim,
        state::{FrameSet, Screen, has_focus},
        ui::{AddPanels, Canvas, UiLayer},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<KeeperAction, _>(has_focus(DuelMode::Keeper));
    app.add_actions::<HandAction, _>(has_focus(DuelMode::Keeper));
    app.add_observer(carry_out).add_observer(follow_the_pointer.run_if(may_point));
    app.add_systems(Update, keep_a_card_in_hand.in_set(FrameSet::Derive).run_if(in_state(DuelMode::Keeper)));
    app.add_systems(OnExit(DuelMode::Keeper), |mut aim: Single<&mut Aim>| aim.hazard = None);
    app.add_panels(DuelMode::Keeper, hand_panel);
    app.add_systems(
        EguiPrimaryContextPass,
        (Tip::draw, walker_panel).in_set(UiLayer::Tip).run_if(has_focus(Screen::Duel)),
    );
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum KeeperAction {
    MoveCursor(Heading),
    Mark,
    /// Lets one turn go by.
    Pass,
    /// Against a bot, lets turns go by until something happens, or stops doing so.
    RunOn,
}

impl ScreenAction for KeeperAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self::MoveCursor(Heading::North)),
        (Control::Arrow(Heading::East), Self::MoveCursor(Heading::East)),
        (Control::Arrow(Heading::South), Self::MoveCursor(Heading::South)),
        (Control::Arrow(Heading::West), Self::MoveCursor(Heading::West)),
        (Control::Confirm, Self::Mark),
        (Control::Step, Self::Pass),
        (Control::PlayPause, Self::RunOn),
    ];
}

/// The keeper can still point at the board to read it once the match is over.
fn may_point(mode: If<Res<State<DuelMode>>>, player: If<Res<Player>>) -> bool {
    player.board.seat == DuelSeat::Keeper && *mode.get() != DuelMode::Replay
}

fn follow_the_pointer(pointer: On<StagePointer>, mut aim: Single<&mut Aim>, mut commands: Commands) {
    match *pointer {
        StagePointer::Moved(cell) => aim.point_at(cell),
        StagePointer::Pressed => commands.trigger(KeeperAction::Mark),
        StagePointer::Released | StagePointer::RightClicked => {}
    }
}

fn carry_out(
    action: On<KeeperAction>,
    level: Res<CurrentLevel>,
    mut aim: Single<&mut Aim>,
    mut player: If<ResMut<Player>>,
    mut commands: Commands,
) {
    match (*action, aim.placement(&level)) {
        (KeeperAction::MoveCursor(way), _) => aim.step(way, level.map.area()),
        (KeeperAction::Mark, Some(placement)) => commands.queue(move |world: &mut World| {
            if mark_at_once(world, placement) {
                world.resource_mut::<Player>().wish(Wish::Place(placement));
            }
        }),
        (KeeperAction::Mark, None) => {}
        (KeeperAction::Pass, _) => {
            player.is_running_on = false;
            player.wish(Wish::Pass);
        }
        (KeeperAction::RunOn, _) => player.is_running_on = !player.is_running_on,
    }
}

/// A keeper's hand refills, and no time is to be lost in picking the card up.
fn keep_a_card_in_hand(level: Res<CurrentLevel>, placer: Placer, mut aim: Single<&mut Aim>) {
    if aim.hazard.is_none_or(|held| placer.allows(held).is_err()) {
        let mut with_a_card = **aim;
        with_a_card.draw_a_card(&level, &placer);
        aim.set_if_neq(with_a_card);
    }
}

fn hand_panel(mut canvas: Canvas, layout: Res<BoardLayout>, hand: HandPanel) {
    hand.show(&mut canvas.region("hand", layout.hand), |_| "Wait");
}
