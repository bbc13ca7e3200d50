//! `hollow run`

use bevy::prelude::*;
use clap::Args;

use super::{OpenedSetup, SetupArgs, game_args::AnySetup, output::print};
use crate::{
    board::{CurrentLevel, Explore, Game, Health, News, Progress, Roster, Who, tale, text, transcript},
    grid::{Cell, Heading},
    level::fresh_seed,
    level_file::Library,
    pieces::Placement,
};

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    setup: SetupArgs,
    /// The dice [default: a code's, else the level's own, else fresh]
    #[arg(long)]
    seed: Option<u64>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl RunArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        let OpenedSetup { level, strategy, seed } = match self.setup.open(library)? {
            AnySetup::Board(setup) => setup,
            AnySetup::Raid(setup, seed) => {
                return setup.run(self.seed.or(seed).unwrap_or_else(fresh_seed), self.json);
            }
        };
        let seed = level.seed_or(self.seed.or(seed));
        let mut game = Game::new(&level, seed);
        let mut strategy = strategy.start(&level, seed);
        let report = if self.json { transcript::catch_up } else { describe };
        print(&report(&mut game))?;
        while game.outcome().is_none() {
            strategy.step(&mut game)?;
            print(&report(&mut game))?;
        }
        Ok(())
    }
}

/// Describes the turn in words and as a picture, or returns no text if it has changed nothing that they would
/// show.
///
/// Heroes who are stuck would otherwise fill ten thousand turns with the same board.
fn describe(world: &mut World) -> String {
    let Some(told) = world.run_system_cached(changes).expect("a game has begun") else {
        return String::new();
    };
    let board = text::draw(world, None);
    world.run_system_cached_with(caption, (board, told)).expect("a game has begun")
}

/// What the picture of a board is made from, apart from the terrain, whose changes are all told.
type Pieces = (Vec<(Who, Cell, Option<Heading>)>, Vec<Placement>);

/// Returns the turn's news in words, unless there is none and nothing has moved. It draws nothing, since a
/// large board takes far longer to draw than to play.
fn changes(
    mut news: MessageReader<News>,
    level: Res<CurrentLevel>,
    progress: Res<Progress>,
    actors: Query<(&Who, &Cell, Option<&Explore>)>,
    hazards: Query<&Placement>,
    mut before: Local<Pieces>,
) -> Option<Vec<String>> {
    let told: Vec<_> = news.read().filter_map(|&news| tale::tell(news, &level)).collect();
    let pose = |(&who, &cell, explore): (_, _, Option<&Explore>)| {
        (who, cell, explore.map(|explore| explore.walker.heading))
    };
    let now = (actors.iter().map(pose).collect(), hazards.iter().copied().collect());
    let has_moved = *before != now;
    *before = now;
    (has_moved || !told.is_empty() || progress.turn == 0 || progress.outcome.is_some()).then_some(told)
}

fn caption(
    In((board, told)): In<(String, Vec<String>)>,
    level: Res<CurrentLevel>,
    progress: Res<Progress>,
    roster: Res<Roster>,
    actors: Query<(&Who, &Health)>,
) -> String {
    let mut lines = Vec::new();
    if progress.turn == 0 {
        lines.extend([format!("{}, seed {}", level.name, level.seed), text::legend(&level)]);
    }
    let health = |(who, health): (&Who, &Health)| {
        format!("  {} {}/{}", level.pieces[who.kind].name, health.now, health.full)
    };
    let heroes: String = actors.iter_many(roster.heroes()).map(health).collect();
    lines.push(format!("\nTurn {}{heroes}\n{}", progress.turn, board.trim_end_matches('\n')));
    lines.extend(told);
    if let Some(outcome) = progress.outcome {
        lines.push(format!("\n{}", tale::verdict(outcome, &progress, &level)));
    }
    lines.join("\n") + "\n"
}
