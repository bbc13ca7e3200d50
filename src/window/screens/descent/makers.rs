//! What only a maker's descent has: a code, a file that may be saved again, and halls that are tried out alone.

use bevy::prelude::*;

use super::{
    DescentMode, OpenedDescent,
    gate::{Gate, enter_the_screen},
    playing::{Playing, ShowPlaying},
};
use crate::{
    level::AnyLevel,
    level_file::Shared,
    window::{
        input::AddActions,
        navigation::{AskToShare, EditThisLevel, Home, LevelSaved, OpenSampleHall, Share, reopen},
        notices::Notices,
        saves::DescentId,
        state::{Screen, has_focus},
    },
};

pub(super) fn plugin(app: &mut App) {
    let has_a_file = |opened: Query<&OpenedDescent>| opened.iter().any(|opened| opened.source.is_some());
    let can_be_edited = has_a_file.or_else(resource_equals(Home(Screen::Editor)));
    app.add_actions::<EditThisLevel, _>(has_focus(Screen::Descent).and_then(can_be_edited));
    app.add_observer(take_up_the_saved_file.run_if(has_a_file));
    app.add_observer(share.run_if(in_state(DescentMode::Gate))).add_observer(try_a_hall);
}

fn share(_: On<AskToShare>, opened: Single<&OpenedDescent>, mut commands: Commands) {
    if let Some(source) = opened.source.clone() {
        commands.trigger(Share(Shared::Game(source.into())));
    }
}

/// A run that is under way goes on as it began, and the next one has the new rules.
fn take_up_the_saved_file(
    saved: On<LevelSaved>,
    screen: Single<(&mut OpenedDescent, &mut Gate, Option<&Playing>)>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (mut opened, mut gate, playing) = screen.into_inner();
    let (AnyLevel::Descent(descent), Some(Playing::Run(_))) = (&saved.level, playing) else {
        notices.tell("The file has been read again.");
        return commands.queue(reopen(&saved));
    };
    *gate = Gate::first(descent);
    *opened = OpenedDescent {
        descent: descent.clone(),
        id: DescentId::of(descent),
        asked_for: None,
        source: Some(saved.source.clone()),
    };
    notices.tell("The file has been read again. This run keeps the rules that it began with.");
}

fn try_a_hall(request: On<OpenSampleHall>, mut commands: Commands) {
    let OpenSampleHall { descent, hall } = request.clone();
    let gate = Gate::first(&descent);
    let opened = OpenedDescent { id: DescentId::of(&descent), descent, asked_for: None, source: None };
    enter_the_screen(opened, gate, None, &mut commands);
    commands.trigger(ShowPlaying(Playing::Sample(hall.into())));
}
