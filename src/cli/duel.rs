//! `hollow duel`

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;
use clap::Args;

use super::{network::NetworkArgs, output, windowed};
use crate::{
    analysis::keeper::Strength,
    board::sighting::DuelSeat,
    level_file::{Library, SharedGame},
    net::{
        duel::{self, Controller, DuelNews, DuelOutcome, DuelResult, DuelSetup, MODE},
        link::Link,
        matches::{Match, Rival},
    },
};

#[derive(Args)]
pub struct DuelArgs {
    /// A .ron file, or a built-in level's name; a client plays the host's [default: the first arena]
    level: Option<PathBuf>,

    #[command(flatten)]
    network: NetworkArgs,

    /// The host's seat
    #[arg(long, default_value = "hero")]
    side: DuelSeat,

    /// Which bot, if one plays the keeper here
    #[arg(long, default_value = "middle")]
    keeper: Strength,
}

impl DuelArgs {
    pub fn execute(self, library: Library) -> anyhow::Result<()> {
        let Self { level, mut network, side, keeper } = self;
        let name = level.unwrap_or_else(|| {
            library.names().into_iter().find(|name| name.starts_with("duels/")).unwrap_or_default().into()
        });
        let SharedGame { source, seed, .. } = library.game(&name)?;
        network.seed = network.seed.or(seed);
        let arena = source.parse()?;
        anyhow::ensure!(arena.duel.is_some(), "{} is no duel: it has no `duel` field", source.path());
        let json = network.json;
        let report = move |app: &mut App| {
            app.add_systems(Last, move |mut news: MessageReader<DuelNews>| {
                for news in news.read() {
                    print(news, json);
                }
            });
        };
        if !network.headless {
            return windowed::duel(library, (name, source), &network, (side, keeper), report);
        }
        network.run_headless((MODE, &arena.name), |app| {
            let controller = if network.bot { Controller::Bot } else { Controller::Idle };
            let mut setup = DuelSetup::new(&source, side, controller);
            setup.seed = network.seed;
            setup.most_turns = network.ticks;
            setup.strength = keeper;
            duel::sit_down(app.world_mut(), setup, Rival::facing(Some(network.end())));
            app.add_plugins(report).add_systems(Update, leave_when_done);
            Ok(())
        })
    }
}

fn leave_when_done(current: Res<Match>, link: Res<Link>, mut exit: MessageWriter<AppExit>) {
    if current.is_done(&link, Duration::ZERO) {
        exit.write(AppExit::Success);
    }
}

fn print(news: &DuelNews, json: bool) {
    if let DuelNews::Trouble(why) = news {
        super::output::remark(&format!("warning: {why}"));
    }
    let DuelNews::Ended(result @ DuelResult { outcome, turns }) = news else { return };
    let how = match outcome {
        DuelOutcome::HeroWon => "The hero won",
        DuelOutcome::KeeperWon => "The keeper won",
        DuelOutcome::Stopped => "Stopped",
        DuelOutcome::PeerLeft => "The other player left",
    };
    // The other player is still owed a proper ending, even if no one is reading.
    let _ = if json {
        output::print_json(result)
    } else {
        output::print(&format!("{how} after {turns} turns.\n"))
    };
}
