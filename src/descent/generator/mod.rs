//! Making a hall. It depends on its plan, its dice and the rank, and never on how the party that enters it stands.

mod floor;
mod layout;
mod monsters;

use layout::LayoutMaker;

use super::{Hall, Party};
use crate::{
    grid::{Cell, Heading},
    level::{
        FirstServed, Level, Role, Scenery,
        descent::{Descent, DrawnHall, HallDesign, HallPlan},
        limits,
    },
    level_file::write_hall,
    pieces::{Dice, KindDefinition, Relic, Stats},
};

/// All that a hall is made from.
#[derive(Clone)]
pub struct HallRequest<'a> {
    pub descent: &'a Descent,
    pub plan: &'a HallPlan,
    pub look: Scenery,
    /// The number of stops that it leads to. The last hall has none.
    pub exits: usize,
    pub rank: usize,
    pub dice: Dice,
}

impl HallRequest<'_> {
    /// Returns the hall with this party in it, and whether doing nothing there costs what the plan asks.
    pub fn make_for(&self, party: &Party) -> (Hall, bool) {
        let mut dice = self.dice.clone();
        let mut party = party.clone();
        dice.split().shuffle(&mut party.deck);
        let (level, is_vetted) = match &self.plan.design {
            HallDesign::Generated(recipe) => {
                LayoutMaker { request: self, recipe }.make_for(&party, &mut dice)
            }
            HallDesign::Drawn(drawn) => (self.as_drawn(drawn, &party), true),
        };
        let text = write_hall(&level);
        (Hall::of(level, &text, self.descent), is_vetted)
    }

    /// A rank makes its monsters stronger, and adds none.
    fn as_drawn(&self, DrawnHall { level, starts }: &DrawnHall, party: &Party) -> Level {
        let mut empty = Level::clone(level);
        for role in empty.cast.iter_mut().chain(empty.entrances.iter_mut().map(|late| &mut late.role)) {
            self.raise_to_the_rank(&mut role.stats);
        }
        self.let_in(party, empty, starts, &level.pieces.held)
    }

    fn raise_to_the_rank(&self, stats: &mut Stats) {
        let handicap = self.descent.handicap(self.rank);
        let raised = |number: i32, by: i32| (number + by).min(limits::NUMBER as i32);
        let (least, most) = stats.strength.clone().into_inner();
        stats.health = raised(stats.health, handicap.health);
        stats.strength = raised(least, handicap.strength)..=raised(most, handicap.strength);
    }

    /// Adds the party, its deck and the relics in force to a hall that has no heroes yet.
    fn let_in(&self, party: &Party, empty: Level, starts: &[Cell], halls_own: &[Relic]) -> Level {
        let descent = self.descent;
        let heroes = party.heroes.iter().zip(starts).filter(|(hero, _)| hero.is_alive());
        let heroes = heroes.map(|(hero, &start)| Role {
            wounds: hero.wounds(),
            ..role(&descent.pieces[hero.kind], start, hero.full_health, hero.strength)
        });
        let relics = [&descent.rules, &party.relics_in_force(descent, self.rank), halls_own].concat();
        Level {
            name: self.plan.name.clone(),
            story: Some(self.plan.story.clone()),
            pieces: descent.pieces.clone().holding(&relics),
            cast: heroes.chain(empty.cast).collect(),
            hand: party.deck.clone(),
            first_served: FirstServed::Neediest,
            ..empty
        }
    }
}

fn role(kind: &KindDefinition, cell: Cell, health: i32, strength: i32) -> Role {
    let stats = Stats { health, strength: strength..=strength, ..kind.stats };
    Role { kind: kind.id, side: kind.side, stats, area: cell.around(0), heading: Heading::East, wounds: 0 }
}
