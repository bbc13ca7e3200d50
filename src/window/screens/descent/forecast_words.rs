//! A hall's forecast in sentences: what each turn brings, and what a card would change.

use crate::{
    analysis::forecast::{Forecast, Journey},
    board::{Outcome, Progress, effects::gold, tale::capitalised},
    descent::stairs_taken,
    level::{Level, descent::StopKind},
    pieces::{Catalogue, Side},
    window::art::Ink,
};

pub(super) struct ForecastTeller<'a> {
    pub level: &'a Level,
    /// What lies below each of the hall's stairs, from the upper.
    pub exits: Vec<StopKind>,
}

impl ForecastTeller<'_> {
    /// Tells what this turn will bring, with what matters most first.
    pub fn on_a_turn(&self, forecast: &Forecast, turn: u32) -> Vec<(String, Ink)> {
        let Some([before, after]) = forecast.progress_on(turn) else { return Vec::new() };
        let pieces = &self.level.pieces;
        let heroes = || forecast.journeys_of(Side::Heroes);
        let mut sentences: Vec<_> = heroes().filter_map(|hero| on_the_harm(hero, turn, pieces)).collect();
        if after.outcome == Some(Outcome::OutOfTurns) {
            sentences.insert(0, ("The torches go out!".into(), Ink::PINK));
        }
        if let (None, Some(stop)) = (before.first_exit, self.stop_below(after)) {
            sentences.push((format!("On to the {stop:?}."), Ink::GLINT));
        } else if after.outcome == Some(Outcome::Won) {
            sentences.push(("The hall is cleared.".into(), Ink::GLINT));
        }
        sentences.extend(self.on_the_boss(forecast, turn));
        sentences.extend(self.on_the_goal(before, after));
        for hero in heroes() {
            // Coins are told of as gold.
            let finds = hero.finds.iter().filter(|&&(when, find)| {
                when == turn && !pieces[find.hazard].conduct.has_effect(&gold::EFFECT.term)
            });
            let name = &pieces[hero.who.kind].name;
            let healed: i32 = hero.heals.iter().filter(|&&(when, _)| when == turn).map(|heal| heal.1).sum();
            sentences.extend((healed > 0).then(|| (format!("{name} heals {healed}."), Ink::GLINT)));
            sentences
                .extend(finds.map(|(_, find)| {
                    (format!("{name} takes the {}.", pieces[find.hazard].name), Ink::GLINT)
                }));
        }
        match forecast.journeys_of(Side::Monsters).filter(|monster| monster.death() == Some(turn)).count() {
            0 => {}
            1 => sentences.push(("One monster dies.".into(), Ink::GOLD)),
            count => sentences.push((format!("{count} monsters die."), Ink::GOLD)),
        }
        let gold = after.gold_won(self.level) - before.gold_won(self.level);
        sentences.extend((gold > 0).then(|| (format!("+{gold} gold."), Ink::GOLD)));
        if sentences.is_empty() {
            sentences.push(("No hero is hurt.".into(), Ink::STEEL));
        }
        let at_work =
            forecast.relics.iter().filter(|&&(when, relic)| when == turn && pieces[relic].is_seen());
        let names: Vec<_> = at_work.map(|&(_, relic)| pieces[relic].name.shown()).collect();
        sentences
            .extend((!names.is_empty()).then(|| (format!("At work: {}.", names.join(", ")), Ink::BRASS)));
        sentences
    }

    /// Tells of this turn for a row that is too small for all that. The harm to every hero is one sentence, which names no
    /// causes.
    pub fn in_brief(&self, forecast: &Forecast, turn: u32) -> Vec<(String, Ink)> {
        let (pieces, mut sentences) = (&self.level.pieces, self.on_a_turn(forecast, turn));
        let mut harms = Vec::new();
        for hero in forecast.journeys_of(Side::Heroes) {
            let Some(in_full) = on_the_harm(hero, turn, pieces) else { continue };
            sentences.retain(|sentence| *sentence != in_full);
            let name = &pieces[hero.who.kind].name;
            if hero.death() == Some(turn) {
                harms.insert(0, format!("{name} DIES."));
            } else {
                harms.push(format!("{name} loses {}.", hero.damage_on(turn)));
            }
        }
        (!harms.is_empty()).then(|| (harms.join(" "), Ink::BONE)).into_iter().chain(sentences).collect()
    }

    /// Tells what the boss suffers and becomes, and then what any piece is seen to prepare.
    fn on_the_boss(&self, forecast: &Forecast, turn: u32) -> Vec<(String, Ink)> {
        let (pieces, mut sentences) = (&self.level.pieces, Vec::new());
        for boss in forecast.journeys_of(Side::Monsters).filter(|monster| monster.who.is_quarry) {
            let name = capitalised(pieces[boss.who.kind].in_a_sentence(false));
            let damage = boss.damage_on(turn);
            sentences.extend((damage > 0).then(|| (format!("{name} loses {damage}."), Ink::GOLD)));
            let phases = boss.becomes.iter().filter(|&&(when, _)| when == turn);
            sentences.extend(
                phases
                    .map(|&(_, kind)| (format!("Enter {}!", pieces[kind].in_a_sentence(false)), Ink::FLAME)),
            );
        }
        let unleashed = forecast.unleashed.iter().filter(|&&(when, _)| when == turn);
        let warnings = unleashed.filter_map(|(_, placement)| pieces[placement.hazard].words.comes.clone());
        sentences.extend(warnings.map(|words| (capitalised(words), Ink::FLAME)));
        sentences.dedup();
        sentences
    }

    fn on_the_goal(&self, before: Progress, after: Progress) -> Option<(String, Ink)> {
        let goal = self.level.side_goal.as_ref().filter(|goal| !before.meets(goal))?;
        match (goal.needs, before.counted, after.counted) {
            _ if after.meets(goal) => Some(("The goal is met.".into(), Ink::GLINT)),
            (0, 0, 1..) => Some(("The goal is missed.".into(), Ink::PINK)),
            (needs @ 1.., old, new) if new > old => Some((format!("Goal: {new} of {needs}."), Ink::GLINT)),
            _ => None,
        }
    }

    fn stop_below(&self, progress: Progress) -> Option<StopKind> {
        self.exits.get(stairs_taken(progress, self.level)?).copied()
    }

    /// Tells how the forecast with a card differs from that of passing.
    pub fn on_the_difference(&self, passing: &Forecast, with_the_card: &Forecast) -> String {
        let mut changes = on_the_fighters(passing, with_the_card, &self.level.pieces);
        if let (Some(&usual), Some(&now)) = (passing.progress.last(), with_the_card.progress.last()) {
            let other_stairs = self
                .stop_below(now)
                .filter(|_| stairs_taken(now, self.level) != stairs_taken(usual, self.level));
            changes.extend(other_stairs.map(|stop| format!("on to the {stop:?}")));
            match i64::from(now.gold_won(self.level)) - i64::from(usual.gold_won(self.level)) {
                0 => {}
                more @ 1.. => changes.push(format!("{more} more gold")),
                more => changes.push(format!("{} less gold", -more)),
            }
        }
        if changes.is_empty() {
            "With this card, the heroes fare the same, and as many monsters die.".into()
        } else {
            format!("With this card: {}.", changes.join("; "))
        }
    }
}

/// Tells how much a hero loses on this turn, and to what.
fn on_the_harm(hero: &Journey, turn: u32, pieces: &Catalogue) -> Option<(String, Ink)> {
    let mut causes = Vec::new();
    for wound in hero.wounds.iter().filter(|wound| wound.turn == turn) {
        if !causes.contains(&wound.by) {
            causes.push(wound.by);
        }
    }
    let mut names: Vec<_> = causes.iter().map(|cause| cause.name(pieces).shown()).collect();
    names.sort();
    let counted = |alike: &[&str]| match alike.len() {
        1 => alike[0].to_owned(),
        count => format!("{} ×{count}", alike[0]),
    };
    let culprits = names.chunk_by(PartialEq::eq).map(counted).collect::<Vec<_>>().join(" + ");
    let name = &pieces[hero.who.kind].name;
    let damage = hero.damage_on(turn);
    match (hero.death() == Some(turn), damage) {
        (true, 0) => Some((format!("{name} DIES."), Ink::BONE)),
        (true, _) => Some((format!("{name} DIES to {culprits}."), Ink::BONE)),
        (false, 0) => None,
        (false, _) => Some((format!("{name} loses {damage} to {culprits}."), Ink::PINK)),
    }
}

/// Lists what a card changes for the heroes, for the boss, and in the number of monsters that die.
fn on_the_fighters(passing: &Forecast, with_the_card: &Forecast, pieces: &Catalogue) -> Vec<String> {
    let mut changes = Vec::new();
    let followed = |journey: &&Journey| journey.who.side == Side::Heroes || journey.who.is_quarry;
    for now in with_the_card.journeys.values().filter(followed) {
        let Some(usual) = passing.journeys.get(&now.who.id) else { continue };
        let name = pieces[now.who.kind].in_a_sentence(false);
        let (damage, usual_damage) = (now.loss_after(0), usual.loss_after(0));
        match (now.death(), usual.death()) {
            (Some(_), None) => changes.push(format!("{name} DIES")),
            (None, Some(_)) => changes.push(format!("{name} lives")),
            (Some(turn), Some(usual_turn)) if turn != usual_turn => {
                changes.push(format!("{name} dies {}", if turn < usual_turn { "sooner" } else { "later" }))
            }
            (None, None) if damage != usual_damage && damage.min(usual_damage) < 0 => {
                let how = if damage < usual_damage { "better" } else { "worse" };
                changes.push(format!("{name} is {} {how} off", damage.abs_diff(usual_damage)))
            }
            (None, None) if damage != usual_damage => {
                changes.push(format!("{name} loses {damage}, not {usual_damage}"))
            }
            _ => {}
        }
    }
    let kills = |forecast: &Forecast| forecast.journeys_of(Side::Monsters).filter_map(Journey::death).count();
    match (kills(with_the_card), kills(passing)) {
        (now, usual) if now == usual => {}
        (1, usual) => changes.push(format!("1 monster dies, not {usual}")),
        (now, usual) => changes.push(format!("{now} monsters die, not {usual}")),
    }
    changes
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{analysis::Monitor, board::Timed, level::Level};

    /// Timmy meets the Borc on turn 2, unless a fire steers him round it.
    fn ambush(placements: &[&str]) -> (Forecast, Arc<Level>) {
        let level = Arc::new(Level::clone(&Level::of(
            r#"map: ["     E", "     E"], hand: [Ember], cast: [(kind: Timmy, at: (0, 0), gait: Wary, health: 9),
                (kind: Borc, at: (2, 0), gait: Guard, strength: 8, health: 50)]"#,
        )));
        let placements: Vec<Timed> = placements.iter().map(|order| order.parse().unwrap()).collect();
        (Forecast::of(&level, 1, &placements, &Monitor::default()), level)
    }

    fn teller(level: &Level) -> ForecastTeller<'_> {
        ForecastTeller { level, exits: Vec::new() }
    }

    #[test]
    fn each_turn_says_who_is_hurt_and_by_what() {
        let (forecast, level) = ambush(&[]);
        let first_sentences = [1, 2, 3].map(|turn| teller(&level).on_a_turn(&forecast, turn).remove(0).0);
        assert_eq!(first_sentences, ["No hero is hurt.", "Timmy loses 5 to Borc.", "Timmy DIES to Borc."]);
    }

    #[test]
    fn in_brief_the_harm_to_every_hero_is_the_first_sentence_and_a_death_leads_it() {
        let level = Level::of(
            r#"map: ["   E", "   E"], cast: [(kind: Timmy, at: (0, 0)), (kind: Harold, at: (0, 1), health: 1)],
               hazards: [(kind: Fireball, at: (1, 0))]"#,
        );
        let forecast = Forecast::of(&level, 1, &[], &Monitor::default());
        assert!(teller(&level).in_brief(&forecast, 1)[0].0.starts_with("Harold DIES. Timmy loses "));
    }

    #[test]
    fn healing_is_told_and_counts_for_the_card() {
        let level = Level::of(
            r#"map: ["        E"], hand: [Salve], cast: [(kind: Timmy, at: (0, 0))], hazards: [(kind: Fireball, at: (1, 0))],
               define: (hazards: [(name: Salve, shape: ["0"], fire: false, behaviours: [Heals(2)])])"#,
        );
        let foresee = |orders: &[Timed]| Forecast::of(&level, 1, orders, &Monitor::default());
        let (passing, healed) = (foresee(&[]), foresee(&[Timed::read("salve:4,0", &level.pieces).unwrap()]));
        assert_eq!(teller(&level).on_a_turn(&healed, 4)[0].0, "Timmy heals 2.");
        assert_eq!(
            teller(&level).on_the_difference(&passing, &healed),
            "With this card: Timmy loses 4, not 6."
        );
    }

    #[test]
    fn a_relic_is_named_on_the_turn_that_it_is_at_work() {
        let level = Level::of(
            r#"map: ["     E"], cast: [(kind: Timmy, at: (0, 0))], hazards: [(kind: Ember, at: (2, 0))], relics: [OldBellows],
               define: (relics: [(name: OldBellows, behaviours: [Damage(Fires, 1)], sprite: ["t"])])"#,
        );
        let forecast = Forecast::of(&level, 1, &[], &Monitor::default());
        let last_sentences = [1, 2].map(|turn| teller(&level).on_a_turn(&forecast, turn).pop().unwrap().0);
        assert_eq!(last_sentences, ["No hero is hurt.", "At work: Old Bellows."]);
    }

    #[test]
    fn a_card_is_told_by_what_it_changes() {
        let ((passing, level), (steered, _)) = (ambush(&[]), ambush(&["ember:1,0"]));
        assert_eq!(teller(&level).on_the_difference(&passing, &steered), "With this card: Timmy lives.");
        assert!(teller(&level).on_the_difference(&passing, &passing).contains("fare the same"));
    }
}
