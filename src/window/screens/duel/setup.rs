//! From an arena to a duel: the questions that its lobby asks, and taking a seat once they are answered.

use bevy::prelude::*;

use crate::{
    analysis::keeper::Strength,
    board::sighting::DuelSeat,
    level::AnyLevel,
    level_file::{Library, Shared, SharedGame, Source, WrittenOrders},
    net::{
        duel::{self, Controller, DuelSetup, MODE, MatchRecord},
        link::{Link, LinkEnd},
        matches::Rival,
    },
    window::{
        navigation::{
            self, AskToShare, LevelSaved, LobbyForm, OpenArena, PlayersDispersed, PlayersGathered, Question,
            Share, reopen,
        },
        playback::Playback,
    },
};

/// The answers to the lobby's two questions, in the order in which it offers them.
const SEATS: [DuelSeat; 2] = [DuelSeat::Hero, DuelSeat::Keeper];
const STRENGTHS: [Strength; 3] = [Strength::Weak, Strength::Middle, Strength::Strong];
/// This plays behind the lobby, since a sight of the arena would be unfair to the hero.
const SCENERY: &str = "hunts/8-trial-by-fire";

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_observer(take_a_seat).add_observer(reload).add_observer(share);
    app.add_observer(|_: On<PlayersDispersed>, mut commands: Commands| commands.queue(duel::abandon));
}

/// The duel that is to be played, once the lobby has settled who plays it. It is on the lobby's entity.
#[derive(Component)]
pub struct DuelRequest {
    /// It is a valid arena.
    pub source: Source,
    pub seed: Option<u64>,
    pub most_turns: Option<u32>,
    pub controller: Controller,
}

impl DuelRequest {
    /// The lobby's form, with these answers chosen.
    pub fn form(&self, seat: DuelSeat, strength: Strength) -> LobbyForm {
        let (name, story) = self.source.parse().map(|level| (level.name, level.story)).unwrap_or_default();
        let mut form = LobbyForm::new(MODE, &name, &story.unwrap_or_default(), &["Against a bot"]);
        form.questions = vec![
            Question {
                label: "You are",
                answers: &["The hero, in the fog", "The keeper, with the fire"],
                chosen: SEATS.iter().position(|&answer| answer == seat).unwrap_or(0),
            },
            Question {
                label: "Bot keeper",
                answers: &["Weak", "Middle", "Strong"],
                chosen: STRENGTHS.iter().position(|&answer| answer == strength).unwrap_or(0),
            },
        ];
        form
    }

    pub(in crate::window) fn open_lobby(self, world: &mut World, form: LobbyForm) {
        if let Ok(scenery) = Library::default().open(SCENERY.as_ref()) {
            Playback::preview(scenery).start(world);
        }
        navigation::open_lobby(world, form, self);
    }
}

fn open(arena: On<OpenArena>, mut commands: Commands) {
    let request = DuelRequest {
        source: arena.source.clone(),
        seed: arena.seed,
        most_turns: None,
        controller: Controller::Person,
    };
    let form = request.form(DuelSeat::Hero, Strength::default());
    commands.queue(|world: &mut World| request.open_lobby(world, form));
}

fn take_a_seat(_: On<PlayersGathered>, lobby: Single<(&DuelRequest, &LobbyForm)>, mut commands: Commands) {
    let (request, form) = *lobby;
    let [seat, strength] = &form.questions[..] else { return };
    let mut setup = DuelSetup::new(&request.source, SEATS[seat.chosen], request.controller);
    setup.seed = request.seed;
    setup.most_turns = request.most_turns;
    setup.strength = STRENGTHS[strength.chosen];
    let rival = Rival::facing(form.end());
    commands.queue(move |world: &mut World| duel::sit_down(world, setup, rival));
}

/// A match is shared once it is over. Until then a guest has no arena to share.
fn share(
    _: On<AskToShare>,
    lobby: Single<(&DuelRequest, &LobbyForm)>,
    record: Option<Res<MatchRecord>>,
    setup: Option<Res<DuelSetup>>,
    mut commands: Commands,
) {
    let (request, form) = *lobby;
    if let Some(record) = record.filter(|_| setup.is_some_and(|setup| setup.result.is_some()))
        && let Ok(level) = record.level()
    {
        let orders = Some(WrittenOrders::of(&level, &record.script));
        commands.trigger(Share(Shared::Game(SharedGame {
            source: record.arena.clone(),
            seed: Some(record.seed),
            orders,
        })));
    } else if form.end() != Some(LinkEnd::Guest) {
        commands.trigger(Share(Shared::Game(request.source.clone().into())));
    }
}

fn reload(
    saved: On<LevelSaved>,
    mut request: Single<&mut DuelRequest>,
    link: Res<Link>,
    mut commands: Commands,
) {
    if matches!(&saved.level, AnyLevel::Board(level) if level.duel.is_some()) {
        let source = saved.source.clone();
        request.source = source.clone();
        commands.queue(move |world: &mut World| duel::change_arena(world, &source));
    } else if !link.has_a_peer() {
        // The file is no longer an arena. A match with a friend is not broken off for that.
        commands.queue(reopen(&saved));
    }
}
