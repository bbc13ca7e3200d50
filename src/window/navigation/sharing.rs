//! Codes in the window: copying that of whatever is on show, and opening one that is pasted.

use anyhow::Context;
use bevy::prelude::*;

use super::{
    EditTarget, Home, OpenDescent, OpenEditor, Origin, after_asking, close_lobby, open_source,
    packs::receive_a_pack, set_origin,
};
use crate::{
    board::Record,
    descent::records_of,
    level::descent::RunStart,
    level_file::{Shared, SharedGame, built_in_descent, has_a_code},
    window::{
        input::{AddActions, Control, ScreenAction},
        notices::Notices,
        platform::{AskForPaste, CodeCopied, CopyCode, Pasted},
        playback::Playback,
        state::{Screen, has_focus},
    },
};

pub(super) fn plugin(app: &mut App) {
    use Screen::*;
    // The editor has its own uses for these two keys.
    for screen in [Menu, Play, Replay, Descent, Lobby, Duel, Saucer] {
        app.add_actions::<AskToShare, _>(has_focus(screen));
    }
    // A stray key must not break off a game with a friend.
    for screen in [Menu, Play, Replay, Descent] {
        app.add_actions::<PasteCode, _>(has_focus(screen));
    }
    app.add_observer(|_: On<PasteCode>, mut commands: Commands| commands.trigger(AskForPaste));
    app.init_resource::<WordsOnCopying>().add_observer(tell_of_the_copy);
    app.add_observer(copy_the_code).add_observer(copy_the_result).add_observer(open_what_was_pasted);
}

/// The player wants the code of what is on show. The screen that is up answers with [`Share`].
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct AskToShare;

impl ScreenAction for AskToShare {
    const CONTROLS: &[(Control, Self)] = &[(Control::Copy, Self)];
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct PasteCode;

impl ScreenAction for PasteCode {
    const CONTROLS: &[(Control, Self)] = &[(Control::Paste, Self)];
}

/// Puts the code for this on the clipboard.
#[derive(Event)]
pub struct Share(pub Shared);

/// Puts a few lines on the clipboard, with the code of the run that they tell of if that can have one.
#[derive(Event)]
pub struct ShareResult {
    pub lines: String,
    pub start: Option<RunStart>,
}

/// Asks for a game or a run to be watched.
#[derive(Event, Clone)]
pub struct OpenReplay {
    pub shared: Shared,
    /// A game has one of these, and a run has one for each hall.
    pub boards: Vec<Playback>,
}

/// What the player is to be told once the code is on the clipboard.
#[derive(Resource, Default)]
struct WordsOnCopying(&'static str);

fn copy_the_code(
    share: On<Share>,
    mut words: ResMut<WordsOnCopying>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Share(shared) = &*share;
    words.0 = match shared {
        Shared::Game(game) if game.source.for_others().parse_any().is_err() => {
            "The code is copied, but this level has mistakes. Until they are mended, it opens only in the editor."
        }
        Shared::Game(game) if game.source.is_a_descent() => {
            "The code for this descent is copied. Whoever opens it can play it."
        }
        Shared::Pack(_) => "The code for this pack is copied. Whoever opens it gets all of it.",
        Shared::Game(SharedGame { orders: None, .. }) => {
            "The code for this level is copied. Whoever opens it can play it."
        }
        Shared::Game(_) => "The code for this game is copied. Whoever opens it can watch it.",
        Shared::Run(_) => "The code for this run is copied. Whoever opens it can watch it.",
        Shared::Start(_) => "The code for this run is copied. Whoever opens it can play it.",
    };
    match shared.to_code() {
        Ok(code) => commands.trigger(CopyCode { preface: String::new(), code: Some(code) }),
        Err(error) => notices.complain(error),
    }
}

fn copy_the_result(result: On<ShareResult>, mut words: ResMut<WordsOnCopying>, mut commands: Commands) {
    let code = result.start.clone().and_then(|start| Shared::Start(start).to_code().ok());
    words.0 = match code {
        Some(_) => {
            "Your result is copied. Whoever opens its code can play the same run, with your score to beat."
        }
        None => "Your result is copied.",
    };
    commands.trigger(CopyCode { preface: result.lines.clone(), code });
}

fn tell_of_the_copy(copied: On<CodeCopied>, words: Res<WordsOnCopying>, mut notices: ResMut<Notices>) {
    notices.tell(if copied.is_on_the_clipboard { words.0 } else { "The clipboard would not take the code." });
}

fn open_what_was_pasted(
    pasted: On<Pasted>,
    screen: Res<State<Screen>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    match Shared::from_code(&pasted.0) {
        Err(_) if *screen == Screen::Editor && !has_a_code(&pasted.0) => {
            notices.tell("Copy a code first, or copy cells and point at the map.");
        }
        Err(error) => notices.complain(error),
        Ok(Shared::Game(game)) if *screen == Screen::Editor => {
            commands.trigger(OpenEditor(EditTarget::Unfiled(game.source)));
        }
        Ok(shared) => {
            commands.queue(after_asking("Open", |world: &mut World| open_from_elsewhere(world, None, shared)))
        }
    }
}

/// Opens something that the player has brought in, in place of whatever was on show, or else says why not.
pub(super) fn open_from_elsewhere(world: &mut World, origin: Option<Origin>, shared: Shared) {
    let home = std::mem::replace(&mut *world.resource_mut::<Home>(), Home(Screen::Menu));
    if let Err(error) = open_shared(world, origin, shared) {
        world.insert_resource(home);
        world.resource_mut::<Notices>().complain(error);
    }
}

/// Opens a level or a run to play, or a game or a run to watch. Without an origin, it is known only by its text.
pub fn open_shared(world: &mut World, origin: Option<Origin>, shared: Shared) -> anyhow::Result<()> {
    let (origin, boards) = match &shared {
        Shared::Game(game) => {
            let origin = origin.unwrap_or_else(|| Origin::Unfiled(game.source.clone()));
            if game.orders.is_none() {
                return Ok(open_source(world, origin, &game.source, game.seed)?);
            }
            let (level, script) = game.open()?;
            let (seed, last_turn) = (level.seed_or(game.seed), level.turns);
            (origin, vec![Playback::replay(Record { level, seed, script }, last_turn)])
        }
        Shared::Start(start) => {
            let descent = built_in_descent().clone();
            start.party_in(&descent).context("that code is for another release of the game")?;
            close_lobby(world);
            world.trigger(OpenDescent { descent, start: Some(start.clone()), source: None });
            world.flush();
            return Ok(());
        }
        Shared::Run(run) => {
            // A descent may no longer fit the built-in one that it is like, and its run is watched all the same.
            let descent = run.descent().ok();
            let looks = descent.as_ref().unwrap_or(built_in_descent());
            let halls = records_of(run, looks)?.into_iter().zip(&run.halls);
            let boards =
                halls.map(|(record, hall)| Playback::replay(record, hall.plays.len() as u32)).collect();
            (Origin::Elsewhere, boards)
        }
        Shared::Pack(pack) => return receive_a_pack(world, &pack.file_name(), &pack.to_zip()?),
    };
    close_lobby(world);
    set_origin(world, origin);
    world.trigger(OpenReplay { shared, boards });
    world.flush();
    Ok(())
}
