//! A hall's forecast in sentences: what each turn brings, and what a card would change.

use crate::{
    analysis::forecast::{Forecast, Journey},
    board::{Fate, Outcome, tale::capitalised},
    pieces::{Catalogue, Side},
    window::art::Ink,
};

/// Tells what this turn will bring, with what matters most first.
pub(super) fn on_a_turn(forecast: &Forecast, turn: u32, pieces: &Catalogue) -> Vec<(String, Ink)> {
    if turn > forecast.turns {
        return Vec::new();
    }
    let heroes = || forecast.journeys_of(Side::Heroes);
    let mut sentences: Vec<_> = heroes().filter_map(|hero| on_the_harm(hero, turn, pieces)).collect();
    if sentences.is_empty() {
        sentences.push(("No hero is hurt.".into(), Ink::STEEL));
    }
    match forecast.outcome.filter(|_| turn == forecast.turns) {
        Some(Outcome::Won) => sentences.push(("The hall is cleared.".into(), Ink::GLINT)),
        Some(Outcome::OutOfTurns) => sentences.insert(0, ("The torches go out!".into(), Ink::PINK)),
        Some(Outcome::TooFewHeroes) | None => {}
    }
    for boss in forecast.journeys_of(Side::Monsters).filter(|monster| monster.who.is_quarry) {
        let name = capitalised(pieces[boss.who.kind].in_a_sentence(false));
        let damage = boss.damage_after(turn - 1) - boss.damage_after(turn);
        sentences.extend((damage > 0).then(|| (format!("{name} loses {damage}."), Ink::GOLD)));
    }
    for hero in heroes() {
        let name = &pieces[hero.who.kind].name;
        for (_, find) in hero.finds.iter().filter(|&&(when, _)| when == turn) {
            sentences.push((format!("{name} takes the {}.", pieces[find.hazard].name), Ink::GLINT));
        }
        if hero.fate == Some(Fate::Saved) && hero.stops.last().is_some_and(|&(when, _)| when == turn) {
            sentences.push((format!("{name} is safe."), Ink::GLINT));
        }
    }
    match forecast.journeys_of(Side::Monsters).filter(|monster| monster.death() == Some(turn)).count() {
        0 => {}
        1 => sentences.push(("One monster dies.".into(), Ink::GOLD)),
        count => sentences.push((format!("{count} monsters die."), Ink::GOLD)),
    }
    sentences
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
    let damage = hero.damage_after(turn - 1) - hero.damage_after(turn);
    match (hero.death() == Some(turn), damage) {
        (true, 0) => Some((format!("{name} DIES."), Ink::BONE)),
        (true, _) => Some((format!("{name} DIES to {culprits}."), Ink::BONE)),
        (false, 0) => None,
        (false, _) => Some((format!("{name} loses {damage} to {culprits}."), Ink::PINK)),
    }
}

/// Tells how the forecast with a card differs from that of passing.
pub(super) fn on_the_difference(passing: &Forecast, with_the_card: &Forecast, pieces: &Catalogue) -> String {
    let mut changes = Vec::new();
    let followed = |journey: &&Journey| journey.who.side == Side::Heroes || journey.who.is_quarry;
    for now in with_the_card.journeys.values().filter(followed) {
        let Some(usual) = passing.journeys.get(&now.who.id) else { continue };
        let name = pieces[now.who.kind].in_a_sentence(false);
        let (damage, usual_damage) = (now.damage_after(0), usual.damage_after(0));
        match (now.death(), usual.death()) {
            (Some(_), None) => changes.push(format!("{name} DIES")),
            (None, Some(_)) => changes.push(format!("{name} lives")),
            (Some(turn), Some(usual_turn)) if turn != usual_turn => {
                changes.push(format!("{name} dies {}", if turn < usual_turn { "sooner" } else { "later" }))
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
    if changes.is_empty() {
        "With this card, the heroes fare the same, and as many monsters die.".into()
    } else {
        format!("With this card: {}.", changes.join("; "))
    }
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

    #[test]
    fn each_turn_says_who_is_hurt_and_by_what() {
        let (forecast, level) = ambush(&[]);
        let first_sentences = [1, 2, 3].map(|turn| on_a_turn(&forecast, turn, &level.pieces).remove(0).0);
        assert_eq!(first_sentences, ["No hero is hurt.", "Timmy loses 5 to Borc.", "Timmy DIES to Borc."]);
    }

    #[test]
    fn a_card_is_told_by_what_it_changes() {
        let ((passing, level), (steered, _)) = (ambush(&[]), ambush(&["ember:1,0"]));
        assert_eq!(on_the_difference(&passing, &steered, &level.pieces), "With this card: Timmy lives.");
        assert!(on_the_difference(&passing, &passing, &level.pieces).contains("fare the same"));
    }
}
