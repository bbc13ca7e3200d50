//! Duel's side of the lobby.

use bevy::prelude::*;

use crate::{
    analysis::keeper::Strength,
    board::sighting::DuelSeat,
    level::{Library, Source},
    net::{
        duel::{Duel, MODE, Pilot, Rival, abandon},
        link::LinkEnd,
    },
    window::{
        lobby::{Dispersed, Forgotten, Gathered, Lobby, Question},
        play::{Purpose, Session},
        screen::Screen,
    },
};

const SEATS: [DuelSeat; 2] = [DuelSeat::Hero, DuelSeat::Keeper];
const STRENGTHS: [Strength; 3] = [Strength::Weak, Strength::Middle, Strength::Strong];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(muster.run_if(resource_exists::<Fixture>));
    app.add_observer(|_: On<Dispersed>, mut commands: Commands| commands.queue(abandon));
    app.add_observer(|_: On<Forgotten>, mut commands: Commands| commands.remove_resource::<Fixture>());
}

/// What is to be played, once the lobby has settled who plays it. The source is a valid arena.
#[derive(Resource)]
pub struct Fixture {
    pub source: Source,
    pub seed: Option<u64>,
    pub turns: Option<u32>,
    pub by_bot: bool,
}

impl Fixture {
    pub fn lobby(&self, seat: DuelSeat, strength: Strength) -> Lobby {
        let options = vec![
            Question {
                label: "You are",
                answers: &["The hero, in the fog", "The keeper, with the fire"],
                chosen: seat as usize,
            },
            Question {
                label: "Bot keeper",
                answers: &["Weak", "Middle", "Strong"],
                chosen: STRENGTHS.iter().position(|&it| it == strength).unwrap_or(0),
            },
        ];
        let name = self.source.parse().map(|level| level.name).unwrap_or_default();
        let mut lobby = Lobby::new(MODE, &name, &["Against a bot"]);
        lobby.options = options;
        lobby
    }

    pub fn reload(world: &mut World, source: Source) {
        world.get_resource_mut::<Duel>().into_iter().for_each(|mut duel| duel.change_arena(&source));
        world.resource_mut::<Self>().source = source;
    }

    /// Behind the lobby is a hunt, since a sight of the arena would be unfair to the hero.
    pub fn begin(self, world: &mut World) {
        if let Ok(scenery) = Library::default().open("hunts/8-trial-by-fire".as_ref()) {
            Session::for_show(scenery, Purpose::Preview).start(world);
        }
        world.insert_resource(self);
        world.resource_mut::<NextState<Screen>>().set(Screen::Lobby);
    }
}

fn muster(_: On<Gathered>, fixture: Res<Fixture>, lobby: Res<Lobby>, mut commands: Commands) {
    let rival =
        lobby.end().map_or(Rival::Bot, |end| if end == LinkEnd::Host { Rival::Guest } else { Rival::Host });
    let pilot = if fixture.by_bot { Pilot::Bot } else { Pilot::Person };
    let mut duel = Duel::new(&fixture.source, SEATS[lobby.options[0].chosen], pilot, rival);
    (duel.seed, duel.turns, duel.strength) =
        (fixture.seed, fixture.turns, STRENGTHS[lobby.options[1].chosen]);
    commands.insert_resource(duel);
}
