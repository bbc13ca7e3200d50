//! `hollow duel`

use std::path::PathBuf;

use bevy::prelude::*;
use clap::Args;

use super::{network::NetworkArgs, output, windowed};
use crate::{
    analysis::keeper::Strength,
    board::sighting::DuelSeat,
    level::Library,
    net::{
        duel::{self, Debrief, DuelNews, MODE, Outcome, Pilot, Rival},
        link::{Link, LinkEnd},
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
        let Self { level, network, side, keeper } = self;
        let name = level.unwrap_or_else(|| {
            library.names().into_iter().find(|it| it.starts_with("duels/")).unwrap_or_default().into()
        });
        let source = library.source(&name)?;
        anyhow::ensure!(
            source.parse()?.duel.is_some(),
            "{} is no duel: it has no `duel` field",
            source.path()
        );
        let json = network.json;
        let report = move |app: &mut App| {
            app.add_systems(Last, move |mut news: MessageReader<DuelNews>| {
                news.read().for_each(|it| print(it, json))
            });
        };
        if !network.headless {
            return windowed::duel(library, (name, source), &network, (side, keeper), report);
        }
        network.run_headless(MODE, |app| {
            let rival = if network.end() == LinkEnd::Host { Rival::Guest } else { Rival::Host };
            let mut duel =
                duel::Duel::new(&source, side, if network.bot { Pilot::Bot } else { Pilot::Idle }, rival);
            (duel.seed, duel.turns, duel.strength) = (network.seed, network.ticks, keeper);
            app.insert_resource(duel).add_plugins(report).add_systems(Update, leave_when_done);
            Ok(())
        })
    }
}

fn leave_when_done(duel: Res<duel::Duel>, link: Res<Link>, mut exit: MessageWriter<AppExit>) {
    if duel.is_done(&link) {
        exit.write(AppExit::Success);
    }
}

fn print(news: &DuelNews, json: bool) {
    let DuelNews::Ended(debrief @ Debrief { outcome, turns }) = news else { return };
    let how = match outcome {
        Outcome::HeroWon => "The hero won",
        Outcome::KeeperWon => "The keeper won",
        Outcome::Stopped => "Stopped",
        Outcome::PeerLeft => "The other player left",
    };
    // The other player is still owed a proper ending, even if no one is reading.
    let _ = if json {
        output::print_json(debrief)
    } else {
        output::print(&format!("{how} after {turns} turns.\n"))
    };
}
