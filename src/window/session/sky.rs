//! The sky that is on show: a mission's, or that of two bots flying behind a menu.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;

use crate::{
    level::{
        Raid, fresh_seed,
        raid::{Escape, Wave},
    },
    net::{
        matches::{Match, MatchStage},
        saucer::{Mission, predict_sky},
    },
    pieces::craft::{FIELD, TICKS_A_SECOND},
    saucer::{Flight, Saucer, Seat, Ship, Sky, wingman},
    window::{platform::keep_awake, saves::has_full_motion, state::FrameSet},
};

/// A preview starts this far in, with saucers already in view.
const HEAD_START: u32 = 220;
/// A guest's prediction jumps a tick now and then. The time glides after it, unless it is this many ticks
/// out.
const MOST_ADRIFT: f64 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SkyNews>();
    let is_flown_by_bots = |shown: If<Res<SkyOnShow>>| shown.bots.is_some();
    let preview = (fly_bots, keep_awake).run_if(is_flown_by_bots).run_if(has_full_motion);
    let systems = (follow_the_mission, preview).chain().run_if(resource_exists::<SkyOnShow>);
    app.add_systems(Update, systems.in_set(FrameSet::Logic));
}

/// While this exists, the stage shows the sky instead of the board.
#[derive(Resource)]
pub struct SkyOnShow {
    pub raid: Arc<Raid>,
    pub sky: Sky,
    /// It counts ticks, and the part of one that has passed.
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
    Wounded(Saucer),
    Hurt(Ship),
    Lost(Ship),
    PickedUp,
    Placed,
    Won,
}

impl SkyOnShow {
    pub fn preview(raid: Arc<Raid>) -> Self {
        let shown = Raid::clone(&raid);
        Self::after(HEAD_START, raid, shown, fresh_seed())
    }

    /// The sky on one tick, with each star in its own cell. No one has fired, and each saucer passes only once.
    pub fn still(raid: Arc<Raid>, tick: u32) -> Self {
        let waves = raid.waves.iter().map(|&wave| Wave { escapes: Escape::Leave, ..wave }).collect();
        let shown = Raid { waves, ..Raid::clone(&raid) };
        Self { bots: None, is_still: true, ..Self::after(tick, raid, shown, 0) }
    }

    /// Whether players are flying in it, rather than the bots of a preview.
    pub fn is_in_play(&self) -> bool {
        self.bots.is_none() && !self.is_still
    }

    /// Moves on to that sky, and returns what has changed.
    fn change_to(&mut self, sky: Sky) -> Vec<SkyNews> {
        let news = changes(&self.sky, &sky);
        self.sky = sky;
        news
    }

    /// Lets idle ships fly `shown`, which is `raid` or one like it, for some ticks.
    fn after(ticks: u32, raid: Arc<Raid>, shown: Raid, seed: u64) -> Self {
        let harmless = Raid { mortal: false, most: raid.most.min(200), ..shown };
        let mut bots = Flight::new(&Arc::new(harmless), seed, &Seat::BOTH);
        for _ in 0..ticks {
            bots.step(default());
        }
        Self { raid, sky: bots.sky(), time: ticks.into(), is_still: false, bots: Some(bots) }
    }
}

fn ticks_passed(time: &Time) -> f64 {
    time.delta_secs_f64() * f64::from(TICKS_A_SECOND)
}

fn follow_the_mission(world: &mut World) {
    let Some((mission, current)) = world.get_resource::<Mission>().zip(world.get_resource::<Match>()) else {
        return;
    };
    if current.stage == MatchStage::Waiting {
        return;
    }
    let (is_moving, has_ended) = (current.is_moving(), current.has_ended());
    let raid = mission.raid.clone();
    let Some(sky) = predict_sky(world) else { return };
    let passed = ticks_passed(world.resource());
    let overstep = world.resource::<Time<Fixed>>().overstep_fraction_f64();

    let mut shown = world.resource_mut::<SkyOnShow>();
    let adrift = f64::from(sky.tally.tick) - 1.0 + overstep - (shown.time + passed);
    shown.time += match is_moving {
        true if adrift.abs() < MOST_ADRIFT => passed + adrift * (passed / 10.0).min(1.0),
        true => passed + adrift,
        // The saucers drift on over the wreck.
        false if has_ended && sky.tally.over => passed / 2.0,
        false => 0.0,
    };
    // The saucers of a preview are not killed when the mission takes their place.
    if shown.bots.take().is_some() {
        shown.sky = sky.clone();
    }
    shown.raid = raid;
    let news = shown.change_to(sky);
    world.write_message_batch(news);
}

fn fly_bots(time: Res<Time>, shown: ResMut<SkyOnShow>, mut news: MessageWriter<SkyNews>) {
    let shown = shown.into_inner();
    if shown.sky.tally.won {
        *shown = SkyOnShow::preview(shown.raid.clone());
    }
    let Some(bots) = &mut shown.bots else { return };
    shown.time += ticks_passed(&time);
    let mut sky = shown.sky.clone();
    while f64::from(sky.tally.tick) < shown.time && !sky.tally.won {
        bots.step(Seat::BOTH.map(|seat| wingman::controls(&sky, seat)));
        sky = bots.sky();
    }
    news.write_batch(shown.change_to(sky));
}

fn changes(before: &Sky, now: &Sky) -> Vec<SkyNews> {
    if now.tally.tick.saturating_add(MOST_ADRIFT as u32) < before.tally.tick {
        return Vec::new();
    }
    let healths: HashMap<_, _> = now.saucers.iter().map(|saucer| (saucer.id, saucer.health)).collect();
    let of_a_saucer = |&was: &Saucer| match healths.get(&was.id) {
        None => was.hull(now.tally.tick).overlaps(FIELD).then_some(SkyNews::Killed(was)),
        Some(&health) => (health < was.health).then_some(SkyNews::Wounded(was)),
    };
    let of_a_ship = |&was: &Ship| match now.ship(was.seat) {
        None => Some(SkyNews::Lost(was)),
        Some(ship) if ship.hearts < was.hearts => Some(SkyNews::Hurt(ship)),
        Some(ship) if ship.nukes < was.nukes => Some(SkyNews::Nuked),
        Some(ship) if ship.card.is_none() && was.card.is_some() => Some(SkyNews::Placed),
        Some(ship) if (ship.card, ship.nukes, ship.hearts) != (was.card, was.nukes, was.hearts) => {
            Some(SkyNews::PickedUp)
        }
        Some(ship) => (ship.may_fire > was.may_fire.saturating_add(2)).then_some(SkyNews::Fired),
    };
    let victory = (now.tally.won && !before.tally.won).then_some(SkyNews::Won);
    before
        .saucers
        .iter()
        .filter_map(of_a_saucer)
        .chain(before.ships.iter().filter_map(of_a_ship))
        .chain(victory)
        .collect()
}
