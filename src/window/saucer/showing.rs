//! The sky that is on show: a mission's, or that of two bots flying behind a menu.

use std::{collections::HashSet, sync::Arc};

use bevy::prelude::*;

use crate::{
    level::{Raid, fresh_seed},
    net::saucer::{Mission, MissionStage, foresee},
    pieces::craft::{FIELD, TICKS_A_SECOND},
    saucer::{Flight, Saucer, Seat, Ship, Sky, wingman},
    store::{Settings, Stored},
    window::Frame,
};

/// A preview starts this far in, with saucers already in view.
const HEAD_START: u32 = 220;
/// The clock glides after a guest's forecast, which jumps a tick now and then, unless it is this far out.
const MOST_ADRIFT: f64 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SkyNews>();
    app.add_systems(Update, keep_up.in_set(Frame::Play).run_if(resource_exists::<Showing>));
}

#[derive(Resource)]
pub struct Showing {
    pub raid: Arc<Raid>,
    pub sky: Sky,
    /// In ticks, and between them.
    pub time: f64,
    pub is_still: bool,
    bots: Option<Flight>,
}

/// What has changed from one frame's sky to the next.
#[derive(Message, Clone, Copy)]
pub enum SkyNews {
    Fired,
    Nuked,
    Killed(Saucer),
    Lost(Ship),
}

impl Showing {
    pub fn preview(raid: Arc<Raid>) -> Self {
        Self::after_a_while(raid, fresh_seed())
    }

    /// A sky that stands still, with each star in its own cell.
    pub fn still(raid: Arc<Raid>) -> Self {
        Self { bots: None, is_still: true, ..Self::after_a_while(raid, 0) }
    }

    fn after_a_while(raid: Arc<Raid>, seed: u64) -> Self {
        let harmless = Raid { mortal: false, most: raid.most.min(200), ..Raid::clone(&raid) };
        let mut bots = Flight::new(&Arc::new(harmless), seed, &Seat::BOTH);
        (0..HEAD_START).for_each(|_| bots.step(default()));
        Self { raid, sky: bots.sky(), time: HEAD_START.into(), is_still: false, bots: Some(bots) }
    }
}

fn keep_up(world: &mut World) {
    let passed = world.resource::<Time>().delta_secs_f64() * f64::from(TICKS_A_SECOND);
    let overstep = world.resource::<Time<Fixed>>().overstep_fraction_f64();
    let mission = world.get_resource::<Mission>().map(|mission| (mission.stage, mission.raid.clone()));
    let flown = mission
        .filter(|(stage, _)| *stage != MissionStage::Waiting)
        .and_then(|it| Some((it, foresee(world)?)));

    let is_calm = world.resource::<Stored<Settings>>().reduced_motion;
    let showing = world.resource_mut::<Showing>().into_inner();
    let sky = match (flown, &mut showing.bots) {
        (Some(((stage, raid), sky)), _) => {
            let adrift = f64::from(sky.tally.tick) - 1.0 + overstep - (showing.time + passed);
            showing.time += match stage {
                MissionStage::Flying if adrift.abs() < MOST_ADRIFT => {
                    passed + adrift * (passed / 10.0).min(1.0)
                }
                MissionStage::Flying => passed + adrift,
                // The saucers drift on over the wreck.
                MissionStage::Ended { .. } if sky.tally.over => passed / 2.0,
                _ => 0.0,
            };
            if showing.bots.take().is_some() {
                showing.sky = sky.clone();
            }
            showing.raid = raid;
            sky
        }
        (None, Some(bots)) if !is_calm => {
            showing.time += passed;
            let mut sky = showing.sky.clone();
            while f64::from(sky.tally.tick) < showing.time {
                bots.step(Seat::BOTH.map(|seat| wingman::controls(&sky, seat)));
                sky = bots.sky();
            }
            sky
        }
        (None, _) => return,
    };
    let news = changes(&showing.sky, &sky);
    showing.sky = sky;
    world.write_message_batch(news);
}

fn changes(before: &Sky, now: &Sky) -> Vec<SkyNews> {
    if now.tally.tick.saturating_add(MOST_ADRIFT as u32) < before.tally.tick {
        return Vec::new();
    }
    let living: HashSet<_> = now.saucers.iter().map(|saucer| saucer.id).collect();
    let killed = before
        .saucers
        .iter()
        .filter(|it| !living.contains(&it.id) && it.hull(now.tally.tick).overlaps(FIELD));
    let of_a_ship = |&was: &Ship| match now.ship(was.seat) {
        None => Some(SkyNews::Lost(was)),
        Some(ship) if ship.nukes < was.nukes => Some(SkyNews::Nuked),
        Some(ship) => (ship.may_fire > was.may_fire.saturating_add(2)).then_some(SkyNews::Fired),
    };
    killed.copied().map(SkyNews::Killed).chain(before.ships.iter().filter_map(of_a_ship)).collect()
}
