//! The daily and the endless puzzles. The next is made while the player thinks about this one.

use std::time::{SystemTime, UNIX_EPOCH};

use bevy::prelude::*;

use super::{Choice, Menu, Shelf};
use crate::{
    analysis::puzzles::{USUAL_SIZE, generate},
    level::{Document, Edit, Source, Step, fresh_seed},
    store::{Achievements, Kept},
    window::{
        errand::{Alarm, Errand},
        notice::Notices,
        opening::{self, Opened},
    },
};

pub(super) const DAILY_PAR: usize = 2;
/// By the number solved. The last five come round again.
const ENDLESS_PARS: [usize; 7] = [1, 1, 2, 2, 2, 2, 3];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Foundry>().add_systems(Update, serve);
}

#[derive(Resource, Default)]
pub struct Foundry {
    /// It opens as soon as it is ready.
    pub wanted: Option<Choice>,
    daily: Option<Errand<String>>,
    endless: Option<Errand<String>>,
}

/// In days since 1970, by UTC.
pub(super) fn today() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() / 86_400)
}

fn serve(
    (menu, opened, achievements): (Res<Menu>, Res<Opened>, Res<Kept<Achievements>>),
    alarm: Res<Alarm>,
    mut foundry: ResMut<Foundry>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Foundry { wanted, daily, endless } = &mut *foundry;
    let highlighted = menu.entries.get(menu.highlight).map(|entry| &entry.choice);
    wanted.take_if(|wanted| {
        Some(&*wanted) != highlighted || !menu.shelf.as_ref().is_some_and(Shelf::is_campaign)
    });
    let make = |par, seed| {
        alarm.send(move |effort, found| generate(USUAL_SIZE, par, seed, effort).into_iter().for_each(found))
    };
    let (errand, kind) = match highlighted {
        Some(Choice::Daily) => (&mut *daily, Opened::Daily(today())),
        Some(Choice::Endless) => (&mut *endless, Opened::Endless),
        _ => return,
    };
    let ahead = achievements.endless as usize + usize::from(*opened == Opened::Endless);
    let making = errand.get_or_insert_with(|| match kind {
        Opened::Daily(day) => make(DAILY_PAR, day),
        _ => make(ENDLESS_PARS[if ahead < 2 { ahead } else { 2 + (ahead - 2) % 5 }], fresh_seed()),
    });
    match wanted.as_ref().map(|_| making.take()) {
        Some(Some(text)) => {
            (*wanted, *errand, *notices) = default();
            let title = match kind {
                Opened::Daily(_) => "Today's Puzzle".into(),
                _ => format!("Endless {}", achievements.endless + 1),
            };
            let mut puzzle = Document::new(Source::new("puzzle.ron", text), None);
            puzzle.apply(&Edit::Set(vec![Step::Field("name")], format!("{title:?}")), false);
            commands.queue(move |world: &mut World| {
                opening::play(world, kind, puzzle.source(), None).expect("the generator has loaded it");
            });
        }
        Some(None) => notices.tell("Making a puzzle..."),
        None => {}
    }
}
