//! While the other player is missing: waiting for them, or going on against a bot.

use bevy::prelude::*;

use crate::{
    board::sighting::DuelSeat,
    net::{
        duel::{self, DuelSetup, MatchRecord},
        matches::{Match, Rival},
    },
    window::{
        hud::AbsenceDialog,
        input::{AddActions, Control, ScreenAction},
        navigation::go_home,
        notices::Notices,
        state::{Screen, has_focus},
        ui::{AddPanels, Canvas, Mood, Stage, button, key_button},
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_held_up = |current: Option<Res<Match>>| current.is_some_and(|current| current.is_held_up());
    app.add_actions::<AbsenceAction, _>(has_focus(Screen::Duel).and_then(is_held_up)).add_observer(carry_out);
    app.add_panels(Screen::Duel, dialog.run_if(is_held_up));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum AbsenceAction {
    TakeABot,
    Leave,
}

impl ScreenAction for AbsenceAction {
    const CONTROLS: &[(Control, Self)] = &[(Control::TakeOver, Self::TakeABot)];
}

fn carry_out(action: On<AbsenceAction>, mut commands: Commands) {
    match *action {
        AbsenceAction::TakeABot => commands.queue(go_on_against_a_bot),
        AbsenceAction::Leave => commands.queue(go_home),
    }
}

fn go_on_against_a_bot(world: &mut World) {
    if let Err(error) = duel::finish_against_a_bot(world) {
        world.resource_mut::<Notices>().tell(format!("The host's arena is not valid: {error}"));
    }
}

fn dialog(
    mut canvas: Canvas,
    stage: Res<Stage>,
    dialog: AbsenceDialog,
    (setup, current): (Res<DuelSetup>, Res<Match>),
    record: Option<Res<MatchRecord>>,
) {
    let who = if setup.seat == DuelSeat::Hero { "The keeper" } else { "The hero" };
    // A joining hero was never sent the arena.
    let has_the_arena = current.rival != Rival::Host || record.is_some();
    let buttons = [
        key_button("A bot instead", AbsenceAction::TakeABot).mood(Mood::enabled_if(has_the_arena)),
        button("Leave", AbsenceAction::Leave),
    ];
    dialog.show(&mut canvas.region("absence", stage.rect), who, buttons);
}
