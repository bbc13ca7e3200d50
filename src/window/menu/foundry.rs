//! The daily and the endless puzzles. The next is made while the player thinks about this one.

use std::time::{SystemTime, UNIX_EPOCH};

use bevy::prelude::*;

use super::{Choice, Menu};
use crate::{
    analysis::puzzles::{USUAL_SIZE, generate},
    level::{Source, fresh_seed},
    store::{Achievements, Stored},
    window::{
        errand::{Alarm, Errand},
        notice::Notices,
        opening::{self, Opened},
        screen::Screen,
    },
};

pub(super) const DAILY_PAR: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Foundry>().add_systems(Update, serve);
}

#[derive(Resource, Default)]
pub struct Foundry {
    /// Whether the player has chosen the highlighted puzzle, which then opens as soon as it is ready.
    pub is_chosen: bool,
    order: Option<Order>,
}

/// The puzzle for the highlighted entry.
struct Order {
    which: Opened,
    errand: Errand<Option<String>>,
    source: Option<Source>,
}

impl Foundry {
    /// The puzzle for this entry of the menu, once it has been made.
    pub(super) fn made_for(&self, choice: &Choice) -> Option<&Source> {
        let order = self.order.as_ref()?;
        let is_for_it = matches!(
            (choice, &order.which),
            (Choice::Daily, Opened::Daily(_)) | (Choice::Endless, Opened::Endless(_))
        );
        order.source.as_ref().filter(|_| is_for_it)
    }
}

/// In days since 1970, by UTC.
pub(super) fn today() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() / 86_400)
}

/// The first two are easy, and after them every fifth is hard.
fn endless_par(number: u32) -> usize {
    match number {
        ..=2 => 1,
        _ if number % 5 == 2 => 3,
        _ => 2,
    }
}

fn place_order(which: Opened, alarm: &Alarm) -> Order {
    let (name, par, seed) = match which {
        Opened::Endless(number) => (format!("Endless {number}"), endless_par(number), fresh_seed()),
        _ => ("Today's Puzzle".into(), DAILY_PAR, today()),
    };
    let errand = alarm.send(move |monitor, found| found(generate(&name, USUAL_SIZE, par, seed, monitor)));
    Order { which, errand, source: None }
}

fn serve(
    (menu, opened, achievements): (Res<Menu>, Res<Opened>, Res<Stored<Achievements>>),
    (alarm, screen): (Res<Alarm>, Res<State<Screen>>),
    mut foundry: ResMut<Foundry>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let is_on_the_menu = *screen == Screen::Menu;
    let which = match (menu.entries.get(menu.highlight).map(|entry| &entry.choice), &*opened) {
        (Some(Choice::Daily), _) => Opened::Daily(today()),
        (Some(Choice::Endless), Opened::Endless(in_play)) if !is_on_the_menu => Opened::Endless(in_play + 1),
        (Some(Choice::Endless), _) => Opened::Endless(achievements.endless + 1),
        _ => return *foundry = default(),
    };
    let Foundry { is_chosen, order } = &mut *foundry;
    if order.take_if(|order| order.which != which).is_some() && is_on_the_menu {
        *is_chosen = false;
        commands.run_system_cached(super::preview);
    }
    let order = order.get_or_insert_with(|| place_order(which.clone(), &alarm));
    match order.errand.take() {
        Some(Some(text)) => {
            order.source = Some(Source::new("puzzle.ron", text));
            if is_on_the_menu {
                commands.run_system_cached(super::preview);
            }
        }
        Some(None) => {
            *is_chosen = false;
            notices.tell("No puzzle could be made in the time allowed.");
        }
        None => {}
    }
    match order.source.clone().filter(|_| *is_chosen) {
        Some(source) => {
            *is_chosen = false;
            *notices = default();
            commands.queue(move |world: &mut World| {
                opening::play(world, which, &source, None).expect("the generator has loaded it");
            });
        }
        None if *is_chosen => notices.tell("Making a puzzle..."),
        None => {}
    }
}
