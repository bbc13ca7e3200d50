//! `hollow run`

use bevy::prelude::*;
use clap::Args;

use super::{Setup, output::print};
use crate::{
    board::{Game, Health, News, Progress, Roster, Setting, Who, tale, text, transcript},
    level::Library,
};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    setup: Setup,
    /// The dice [default: the level's own, else fresh]
    #[arg(long)]
    seed: Option<u64>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        let (level, strategy) = self.setup.open(library)?;
        let seed = level.seed_or(self.seed);
        let (mut game, mut player) = (Game::new(&level, seed), strategy.player(&level, seed));
        let report = if self.json { transcript::catch_up } else { describe };
        print(&report(&mut game))?;
        while game.outcome().is_none() {
            player.step(&mut game)?;
            print(&report(&mut game))?;
        }
        Ok(())
    }
}

fn describe(world: &mut World) -> String {
    let board = text::draw(world, None);
    world.run_system_cached_with(caption, board).expect("a game has begun")
}

fn caption(
    In(board): In<String>,
    mut news: MessageReader<News>,
    mut last_board: Local<String>,
    setting: Res<Setting>,
    progress: Res<Progress>,
    roster: Res<Roster>,
    actors: Query<(&Who, &Health)>,
) -> String {
    let told: Vec<_> = news.read().filter_map(|&news| tale::tell(news, &setting)).collect();
    // Heroes who are stuck would otherwise fill ten thousand turns with the same board.
    if std::mem::replace(&mut *last_board, board.clone()) == board
        && told.is_empty()
        && progress.outcome.is_none()
    {
        return String::new();
    }
    let mut lines = Vec::new();
    if progress.turn == 0 {
        lines.extend([format!("{}, seed {}", setting.name, setting.seed), text::LEGEND.into()]);
    }
    let health = |(who, health): (&Who, &Health)| format!("  {:?} {}/{}", who.kind, health.now, health.full);
    let heroes: String = actors.iter_many(roster.heroes()).map(health).collect();
    lines.push(format!("\nTurn {}{heroes}\n{}", progress.turn, board.trim_end_matches('\n')));
    lines.extend(told);
    lines
        .extend(progress.outcome.map(|outcome| format!("\n{}", tale::verdict(outcome, &progress, &setting))));
    lines.join("\n") + "\n"
}
