//! Before a game for two: choosing who plays it, and finding them. It serves any mode's [`LobbyForm`].

mod looking;
mod panel;
mod rows;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Context;
use bevy::prelude::*;
use rows::LobbyRow;

use crate::{
    grid::Heading,
    net::{
        Address,
        link::{self, Call, Link, LinkEnd, Patience, Terms},
        parse_port,
    },
    window::{
        input::{AddActions, Control, ScreenAction},
        navigation::{LobbyForm, PlayersDispersed, PlayersGathered, go_home, quit_the_game_for_two},
        sound::Cue,
        state::{FrameSet, Screen, has_focus},
        ui::wrap_round,
    },
};

pub(super) fn plugin(app: &mut App) {
    // A person at a window decides for themselves when to stop waiting.
    app.world_mut().get_resource_or_init::<Patience>().own = Some(Duration::MAX);
    app.add_actions::<LobbyAction, _>(has_focus(Screen::Lobby));
    app.add_observer(highlight_the_first_blank)
        .add_observer(carry_out)
        .add_plugins((looking::plugin, panel::plugin));
    let has_failed = |link: Res<Link>| matches!(*link, Link::Failed(_));
    app.add_systems(Update, show_the_failure.in_set(FrameSet::Logic).run_if(has_failed));
}

/// What the lobby's screen keeps beside the form.
#[derive(Component)]
struct LobbyView {
    highlight: usize,
    /// Why the last try to start did not work.
    failure: Option<String>,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum LobbyAction {
    /// Moves the highlight down by this many rows.
    Move(i32),
    /// Changes the highlighted choice by this many answers.
    Change(i32),
    Choose {
        row: usize,
        answer: usize,
    },
    Start,
    /// Does the same as `Start`, by a key that also works in a text field.
    Submit,
    /// Stops waiting for the other player, or else leaves.
    Back,
    Quit,
}

impl ScreenAction for LobbyAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self::Move(-1)),
        (Control::Arrow(Heading::South), Self::Move(1)),
        (Control::Arrow(Heading::West), Self::Change(-1)),
        (Control::Arrow(Heading::East), Self::Change(1)),
        (Control::Start, Self::Start),
        (Control::Confirm, Self::Submit),
        (Control::Back, Self::Back),
        (Control::QuitLobby, Self::Quit),
    ];
}

fn is_waiting(link: &Link) -> bool {
    matches!(link, Link::Listening | Link::Calling | Link::Joined | Link::Dropped)
}

/// A form from the command line begins with the highlight on whatever that left out.
fn highlight_the_first_blank(added: On<Add, LobbyForm>, form: Single<&LobbyForm>, mut commands: Commands) {
    let is_blank = |row: &LobbyRow| match row {
        LobbyRow::Address => form.address.is_empty(),
        LobbyRow::Port => form.port.is_empty(),
        _ => false,
    };
    let highlight = LobbyRow::all(&form).iter().position(is_blank).unwrap_or(0);
    commands.entity(added.entity).insert(LobbyView { highlight, failure: None });
}

fn carry_out(
    action: On<LobbyAction>,
    link: Res<Link>,
    lobby: Single<(&mut LobbyForm, &mut LobbyView)>,
    mut commands: Commands,
) {
    let (mut form, mut view) = lobby.into_inner();
    let rows = LobbyRow::all(&form);
    match *action {
        LobbyAction::Quit => return commands.queue(quit_the_game_for_two),
        LobbyAction::Back if is_waiting(&link) => return stop_waiting(&link, &mut view, &mut commands),
        LobbyAction::Back => return commands.queue(go_home),
        _ if is_waiting(&link) => return,
        LobbyAction::Start | LobbyAction::Submit => commands.queue(start),
        LobbyAction::Move(steps) => view.highlight = wrap_round(view.highlight, steps, rows.len()),
        LobbyAction::Change(steps) => {
            if let Some((chosen, count)) = rows.get(view.highlight).and_then(|row| row.choice(&mut form)) {
                *chosen = wrap_round(*chosen, steps, count);
            }
        }
        LobbyAction::Choose { row, answer } => {
            view.highlight = row;
            if let Some((chosen, _)) = rows.get(row).and_then(|row| row.choice(&mut form)) {
                *chosen = answer;
            }
        }
    }
    commands.trigger(Cue::Tick);
}

/// Opens the link if the chosen way needs one, and then lets the mode set its game up.
fn start(world: &mut World) -> Result {
    let form = world.query::<&LobbyForm>().single(world)?;
    let failure = match form.end().map(|end| call_for(form, end)) {
        Some(call) => call.and_then(|call| link::open(world, call)).err(),
        None => {
            link::hang_up(world);
            None
        }
    };
    world.query::<&mut LobbyView>().single_mut(world)?.failure =
        failure.as_ref().map(|error| format!("{error:#}"));
    if failure.is_none() {
        world.trigger(PlayersGathered);
    }
    Ok(())
}

fn call_for(form: &LobbyForm, end: LinkEnd) -> anyhow::Result<Call> {
    let (terms, listed_as) =
        (Terms::new(form.mode, &form.password), form.is_listed().then(|| form.level_name.clone()));
    if form.is_looking() {
        let game = form.found.get(form.chosen_game).context("no game has been found yet")?;
        return Ok(Call {
            end,
            address: game.address.ip().to_string(),
            port: game.address.port(),
            terms,
            listed_as,
        });
    }
    let Address { machine, port } =
        Address::parse(if end == LinkEnd::Host { &form.bind } else { &form.address })?;
    anyhow::ensure!(!machine.is_empty(), "type the address that your friend's screen shows");
    // The port's own field is filled in beforehand, so a port that is typed in the address outranks it.
    let port = port.map_or_else(|| parse_port(&form.port), Ok)?;
    Ok(Call { end, address: machine, port, terms, listed_as })
}

fn show_the_failure(link: Res<Link>, mut view: Single<&mut LobbyView>, mut commands: Commands) {
    stop_waiting(&link, &mut view, &mut commands);
}

/// Closes the link and shows the form again, with the reason if the link failed.
fn stop_waiting(link: &Link, view: &mut LobbyView, commands: &mut Commands) {
    view.failure = if let Link::Failed(why) = link { Some(why.clone()) } else { None };
    commands.trigger(PlayersDispersed);
    commands.queue(link::hang_up);
    commands.set_state(Screen::Lobby);
}
