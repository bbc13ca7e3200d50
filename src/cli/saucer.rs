//! `hollow saucer`

use std::path::PathBuf;

use bevy::prelude::*;
use clap::Args;

use super::{network::NetworkArgs, output, raid::print_result, windowed};
use crate::{
    level_file::Library,
    net::{
        Address,
        link::Link,
        matches::Match,
        saucer::{MODE, Mission, Pilot, RaidResult, TextPort, TextPortPlace, embark},
    },
};

#[derive(Args)]
pub struct SaucerArgs {
    /// A .ron file, or a built-in level's name; a client plays the host's
    #[arg(default_value = "saucer/original")]
    level: PathBuf,

    #[command(flatten)]
    network: NetworkArgs,

    /// Also take the second ship from a bot on this TCP port, which asks no password. It listens on loopback, unless
    /// this or --bind gives an address
    #[arg(long, value_name = "[ADDRESS:]PORT", conflicts_with = "client")]
    text_port: Option<TextPortPlace>,
}

impl SaucerArgs {
    pub fn execute(self, library: Library) -> anyhow::Result<()> {
        let Self { level, network, mut text_port } = self;
        if let Some((place, bind)) = text_port.as_mut().zip(network.bind.as_ref()) {
            place.machine.get_or_insert(Address::parse(bind)?.machine);
        }
        let game = library.game(&level)?;
        let mut mission = Mission::new(&game.source)?;
        mission.seed = network.seed.or(game.seed);
        mission.ticks = network.ticks;
        let json = network.json;
        let report = move |app: &mut App| {
            app.add_systems(Last, move |mut results: MessageReader<RaidResult>| {
                for result in results.read() {
                    // The other player is still owed a proper ending, even if no one is reading.
                    let _ = print_result(result, json);
                }
            });
        };
        if !network.headless {
            return windowed::saucer(library, (level, mission), &network, text_port, report);
        }
        let raid = mission.raid.clone();
        network.run_headless((MODE, &raid.name), |app| {
            if let Some(place) = &text_port {
                let port = TextPort::open(place, &network.password)?;
                output::remark(&format!("taking a text bot on port {}", port.port()));
                app.insert_resource(port);
            }
            let pilot = if network.bot { Pilot::Bot } else { Pilot::Idle };
            embark(app.world_mut(), mission.over_the_link(network.end(), pilot));
            app.add_plugins(report).add_systems(Update, leave_when_done);
            Ok(())
        })
    }
}

fn leave_when_done(
    mission: Res<Mission>,
    current: Res<Match>,
    link: Res<Link>,
    mut exit: MessageWriter<AppExit>,
) {
    if mission.is_done(&current, &link) {
        exit.write(AppExit::Success);
    }
}
