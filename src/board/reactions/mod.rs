//! Setting reactions off, and carrying them out in one fixed order.
//!
//! At each moment of a turn, the news so far is answered first. Then each trigger that looks at the board does so,
//! piece by piece. A reaction's effects are all applied before the news of them is answered, oldest news first.

mod holder;
#[cfg(test)]
mod tests;

use std::{collections::VecDeque, sync::Arc};

use bevy::{ecs::system::SystemState, prelude::*};
use holder::Holders;
pub use holder::{Holder, Subject};

use super::{
    CurrentLevel, Hand, Meter, News, Progress, Roster, Who, conditions,
    effects::{self, EffectRequest},
    targets,
    triggers::{self, Moment, Sense, Tidings},
};
use crate::{
    grid::Cell,
    level::limits,
    pieces::{Catalogue, Consequence, Reaction, Whom},
};

/// An effect counts for as much work as looking at this many pieces.
const WORK_OF_AN_EFFECT: usize = 32;

/// What a system that sets reactions off keeps from turn to turn.
pub(super) type HolderFinder = SystemState<Holders<'static, 'static>>;

/// The news that triggers have yet to hear, each with the length of the chain of reactions that led to it. It exists
/// only during a turn, and only if some piece has a trigger for news.
#[derive(Resource, Default)]
pub(super) struct UnheardNews {
    queue: VecDeque<(News, u32)>,
    /// The length of the chain that is making news now.
    chain: u32,
}

impl UnheardNews {
    pub fn add(&mut self, news: News) {
        if self.chain < limits::CHAIN && self.queue.len() < limits::EFFECTS && triggers::is_heard(news) {
            self.queue.push_back((news, self.chain));
        }
    }
}

/// The reactions that were set off as the hazards struck, which wait until those have all done so.
#[derive(Resource, Default)]
pub(super) struct WaitingReactions(Vec<(Holder, usize, Subject)>);

pub(super) fn listen(world: &mut World) {
    if triggers::any_listens_in(&world.resource::<CurrentLevel>().pieces) {
        world.insert_resource(UnheardNews::default());
        world.resource_mut::<Roster>().is_news_heard = true;
    }
}

pub(super) fn stop_listening(world: &mut World) {
    world.remove_resource::<UnheardNews>();
    world.resource_mut::<Roster>().is_news_heard = false;
}

/// Notes who is touched, without any effect yet. So one who is pushed from one hazard to another is touched only by
/// the first.
pub(super) fn note_touches(world: &mut World, finder: &mut HolderFinder) {
    let pieces = world.resource::<CurrentLevel>().pieces.clone();
    let mut waiting = Vec::new();
    let holders = finder.get(world).expect("a game has begun");
    for holder in holders.with(&pieces, |reaction| looks_at(reaction, Moment::AsHazardsStrike)) {
        for (nth, reaction) in holder.reactions(&pieces).iter().enumerate() {
            if let Sense::Looks(Moment::AsHazardsStrike, look) = triggers::ALL[reaction.trigger.place].sense
                && waiting.len() < limits::EFFECTS
            {
                waiting.extend(
                    look(world, holder, reaction.trigger.arguments)
                        .into_iter()
                        .map(|subject| (holder, nth, subject)),
                );
            }
        }
    }
    world.resource::<Roster>().meter.add(Meter::TURN + waiting.len());
    world.insert_resource(WaitingReactions(waiting));
}

/// Carries out all the reactions that are due at this moment.
pub(super) fn react(world: &mut World, finder: &mut HolderFinder, moment: Moment) {
    let pieces = world.resource::<CurrentLevel>().pieces.clone();
    let work_allowed = limits::EFFECTS * WORK_OF_AN_EFFECT;
    let mut resolver = Resolver { world, finder, pieces: &pieces, work_done: 0, work_allowed };
    if moment == Moment::AfterHazards {
        let waiting = resolver
            .world
            .get_resource_mut::<WaitingReactions>()
            .map(|mut waiting| std::mem::take(&mut waiting.0));
        for (holder, nth, subject) in waiting.unwrap_or_default() {
            resolver.fire(holder, &holder.reactions(&pieces)[nth].consequences, subject);
        }
    }
    resolver.answer_the_news();
    resolver.look(moment);
    let work = resolver.work_done;
    let roster = world.resource::<Roster>();
    roster.meter.add(Meter::TURN / 2 + roster.actors().len() + roster.hazards().len() + work);
}

struct Resolver<'a> {
    world: &'a mut World,
    finder: &'a mut HolderFinder,
    pieces: &'a Arc<Catalogue>,
    work_done: usize,
    work_allowed: usize,
}

impl Resolver<'_> {
    /// Returns whether reactions go on. They end when the work runs out, or when a hero's arrival wins the game.
    fn spend(&mut self, work: usize) -> bool {
        self.work_done += work;
        self.work_done < self.work_allowed && self.world.resource::<Progress>().outcome.is_none()
    }

    /// Counts the pieces on the board, all of which a target or a piece of news may have to look through.
    fn crowd(&self) -> usize {
        let roster = self.world.resource::<Roster>();
        roster.actors().len() + roster.hazards().len()
    }

    fn holders(&mut self, is_wanted: impl Fn(&Reaction) -> bool) -> Vec<Holder> {
        self.finder.get(self.world).expect("a game has begun").with(self.pieces, is_wanted)
    }

    fn look(&mut self, moment: Moment) {
        let holders = self.holders(|reaction| looks_at(reaction, moment));
        for (place, trigger) in triggers::ALL.iter().enumerate() {
            let Sense::Looks(own_moment, look) = trigger.sense else { continue };
            for &holder in holders.iter().filter(|_| own_moment == moment) {
                for reaction in
                    holder.reactions(self.pieces).iter().filter(|reaction| reaction.trigger.place == place)
                {
                    if !self.spend(0) {
                        return;
                    }
                    for subject in look(self.world, holder, reaction.trigger.arguments) {
                        let before = self.work_done;
                        self.fire(holder, &reaction.consequences, subject);
                        // A shorthand cannot feed itself, so however many pieces have one, all take their turn.
                        if reaction.shorthand.is_some() {
                            self.work_allowed += self.work_done - before;
                        }
                        self.answer_the_news();
                    }
                }
            }
        }
    }

    fn answer_the_news(&mut self) {
        while let Some(mut unheard) = self.world.get_resource_mut::<UnheardNews>() {
            let Some((news, chain)) = unheard.queue.pop_front() else {
                unheard.chain = 0;
                return;
            };
            unheard.chain = chain + 1;
            if self.spend(self.crowd()) {
                self.answer(news);
            }
        }
    }

    fn answer(&mut self, news: News) {
        for (place, trigger) in triggers::ALL.iter().enumerate() {
            let Sense::Hears(hear) = trigger.sense else { continue };
            let Some(Tidings { who, cell, attacker, status }) = hear(news) else { continue };
            let subject =
                Subject { actor: entity_of(who, self.world), remembered: Some(who), cell, attacker };
            // The dead answer only their own death.
            let dead = matches!(news, News::Gone { .. }).then_some(Holder::Actor {
                entity: None,
                who,
                cell,
                arrived_on: 0,
            });
            for holder in dead.into_iter().chain(self.holders(|reaction| reaction.trigger.place == place)) {
                let is_its_own = holder.who().is_some_and(|own| own.id == who.id);
                let is_concerned = |whom: Whom| {
                    if whom == Whom::Itself { is_its_own } else { who.is_among(whom) }
                };
                for reaction in holder.reactions(self.pieces) {
                    let trigger = &reaction.trigger;
                    if trigger.place == place
                        && trigger.status() == status
                        && is_concerned(trigger.arguments.whom)
                    {
                        self.fire(holder, &reaction.consequences, subject);
                    }
                }
            }
        }
    }

    fn fire(&mut self, holder: Holder, consequences: &[Consequence], subject: Subject) {
        if !self.spend(1) || !holder.is_present(self.world) {
            return;
        }
        let before = Footprint::of(self.world);
        self.follow(holder, consequences, subject);
        if let Holder::Relic(relic) = holder
            && Footprint::of(self.world) != before
        {
            let mut news = self.world.resource_mut::<Messages<News>>();
            let first = news.iter_current_update_messages().nth(before.map_or(0, |before| before.news));
            let cell = first.and_then(|news| news.cell()).unwrap_or(subject.cell);
            news.write(News::RelicActed { relic, cell });
        }
    }

    fn follow(&mut self, holder: Holder, consequences: &[Consequence], mut subject: Subject) {
        for consequence in consequences {
            let work = match consequence {
                Consequence::Effect(_) => WORK_OF_AN_EFFECT + self.crowd() / WORK_OF_AN_EFFECT,
                Consequence::On { .. } => self.crowd(),
                Consequence::If { .. } => 1,
            };
            if !self.spend(work) {
                return;
            }
            // An earlier effect may have moved the actor.
            subject.cell = subject.get::<Cell>(self.world).copied().unwrap_or(subject.cell);
            match consequence {
                Consequence::Effect(effect) => {
                    let request = EffectRequest { holder, subject, arguments: effect.arguments };
                    (effects::ALL[effect.place].apply)(self.world, request);
                }
                Consequence::On { target, then } => {
                    let request = EffectRequest { holder, subject, arguments: target.arguments };
                    for aimed_at in (targets::ALL[target.place].find)(self.world, request) {
                        self.follow(holder, then, Subject { attacker: subject.attacker, ..aimed_at });
                    }
                }
                Consequence::If { condition, is_wanted, then } => {
                    let request = EffectRequest { holder, subject, arguments: condition.arguments };
                    if (conditions::ALL[condition.place].holds)(self.world, request) == *is_wanted {
                        self.follow(holder, then, subject);
                    }
                }
            }
        }
    }
}

/// What an effect that changes anything is sure to change.
#[derive(Clone, Copy, PartialEq)]
struct Footprint {
    /// The number of pieces of news in this turn.
    news: usize,
    progress: Progress,
    cards_in_hand: usize,
}

impl Footprint {
    /// Returns `None` in a world that keeps no news.
    fn of(world: &World) -> Option<Self> {
        let news = world.get_resource::<Messages<News>>()?.iter_current_update_messages().len();
        Some(Self { news, progress: *world.resource(), cards_in_hand: world.resource::<Hand>().len() })
    }
}

fn looks_at(reaction: &Reaction, moment: Moment) -> bool {
    matches!(triggers::ALL[reaction.trigger.place].sense, Sense::Looks(own, _) if own == moment)
}

/// Finds an actor, if it is on the board.
pub(super) fn entity_of(who: Who, world: &World) -> Option<Entity> {
    let actors = world.resource::<Roster>().actors();
    world.resource::<Roster>().meter.add(actors.len());
    actors.iter().copied().find(|&actor| world.get::<Who>(actor).is_some_and(|own| own.id == who.id))
}
