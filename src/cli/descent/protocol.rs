//! `hollow descent --json`: a line of state goes out, and a line with one choice comes in.

use std::{
    io::{self, BufRead, Read},
    sync::Arc,
};

use anyhow::{Context, ensure};
use bevy::prelude::Entity;
use serde_json::{Value, json};

use crate::{
    board::{AllHazards, Arms, Game, Health, Roster, Who, text},
    cli::output,
    descent::{Decision, Offer, Outlook, Run, Stop, story},
    grid::Cell,
    level::descent::{Descent, RunStart},
    pieces::Hazard,
};

/// No choice is as long as this, so the rest of such a line is passed over.
const LONGEST_LINE: u64 = 1_000;

/// With `has_forecasts`, each state of a hall tells what each of its choices would lead to.
pub(super) fn play(descent: Arc<Descent>, start: RunStart, has_forecasts: bool) -> anyhow::Result<()> {
    let mut run = Run::begin(descent, start);
    let mut refusal = None;
    while !run.is_over() {
        let mut line = state(&run);
        if has_forecasts && run.is_in_a_hall() {
            line["forecasts"] = forecasts(&run);
        }
        if let Some(why) = refusal.take() {
            line["error"] = why;
        }
        output::print_json(&line)?;
        let result = run.read(&read_line()?).and_then(|decision| run.decide(decision));
        refusal = result.err().map(|why| why.to_string().into());
    }
    let outcome = if run.is_won() { "won" } else { "lost" };
    let RunStart { seed, rank, .. } = run.start;
    output::print_json(
        &json!({ "outcome": outcome, "seed": seed, "rank": rank, "score": run.score(), "story": story::ending(&run), "halls": run.records }),
    )
}

fn read_line() -> anyhow::Result<String> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).context("cannot read standard input")?;
    ensure!(!line.is_empty(), "standard input ended before the run did");
    if !line.ends_with(b"\n") {
        input.skip_until(b'\n').context("cannot read standard input")?;
    }
    Ok(encoding_rs::UTF_8.decode(&line).0.into_owned())
}

fn state(run: &Run) -> Value {
    let (pieces, hall) = (run.pieces(), &run.hall);
    let game = hall.game();
    let names =
        |cards: &[Hazard]| -> Vec<_> { cards.iter().map(|&card| pieces[card].name.in_commands()).collect() };
    let (hand, pile) = (hall.hand(), hall.pile());
    json!({
        "stage": if run.is_in_a_hall() { "hall" } else { "rewards" },
        "seed": run.start.seed,
        "rank": run.start.rank,
        "hall": run.halls_entered(),
        "stop": kind_of(run.stop()),
        "name": run.stop().name(&run.descent),
        "exits": exits(run),
        "turn": hall.progress().turn,
        "party": party(run),
        "gold": run.gold(),
        "relics": run.party.relics.iter().map(|&relic| pieces[relic].name.in_commands()).collect::<Vec<_>>(),
        "goal": goal(run),
        "board": text::draw(&game, None).lines().collect::<Vec<_>>(),
        "actors": actors(run, &game),
        "hazards": hazards(run, &game),
        "entrances": entrances(run),
        "hand": names(&hand),
        "pile": names(&pile),
        "deck": names(&run.party.deck),
        "log": hall.chronicle.last_turn().collect::<Vec<_>>(),
        "offers": offers(run),
        "choices": spelt(run, run.decisions()),
    })
}

fn spelt(run: &Run, decisions: Vec<Decision>) -> Value {
    decisions.into_iter().map(|decision| run.spell(decision)).collect()
}

fn kind_of(stop: Stop) -> String {
    format!("{:?}", stop.kind).to_lowercase()
}

fn exits(run: &Run) -> Value {
    let stairs = if run.is_in_a_hall() { run.stairs_to_the_exits() } else { Vec::new() };
    let describe = |(place, stop): (usize, Stop)| {
        let rows: Vec<_> =
            stairs.get(place).into_iter().flat_map(|flight| flight.min.y..=flight.max.y).collect();
        json!({ "stop": kind_of(stop), "name": stop.name(&run.descent), "rows": rows })
    };
    run.exits().into_iter().enumerate().map(describe).collect()
}

fn goal(run: &Run) -> Value {
    let Some(goal) = run.hall.level.side_goal.as_ref().filter(|_| run.is_in_a_hall()) else {
        return Value::Null;
    };
    json!({ "words": goal.words, "needs": goal.needs, "counted": run.hall.progress().counted, "gold": goal.gold })
}

fn offers(run: &Run) -> Value {
    let describe = |(place, offer): (usize, &Offer)| json!({ "words": offer.explain(run.pieces()), "price": offer.price, "choices": spelt(run, run.ways_to_take(place)) });
    run.offers().iter().enumerate().map(describe).collect()
}

fn forecasts(run: &Run) -> Value {
    let describe = |(_, Outlook { health, gold, monsters, boss, .. })| json!({ "health": health, "gold": run.party.gold + gold, "monsters": monsters, "boss": boss });
    run.hall.outlooks().into_iter().map(describe).collect()
}

fn party(run: &Run) -> Value {
    let mut in_the_hall = run.hall.healths().into_iter();
    let heroes = run.party.heroes.iter().map(|hero| {
        let is_in_the_hall = hero.is_alive() && run.is_in_a_hall();
        let health = if is_in_the_hall { in_the_hall.next() } else { Some(hero.health) };
        json!({ "kind": run.pieces()[hero.kind].name.in_commands(), "health": health, "full": hero.full_health })
    });
    heroes.collect()
}

fn actors(run: &Run, game: &Game) -> Value {
    let describe = |&actor: &Entity| {
        let (who, cell, health, arms) = game.entity(actor).components::<(&Who, &Cell, &Health, &Arms)>();
        json!({
            "id": who.id, "kind": run.pieces()[who.kind].name.in_commands(), "side": who.side,
            "x": cell.x, "y": cell.y, "health": health.now, "strength": arms.strength, "armour": arms.armour,
        })
    };
    game.resource::<Roster>().actors().iter().map(describe).collect()
}

fn hazards(run: &Run, game: &Game) -> Value {
    AllHazards::in_world(game)
        .map(|(placement, fuse)| json!({ "place": run.pieces().spell(placement), "from": fuse.from, "until": fuse.until }))
        .collect()
}

fn entrances(run: &Run) -> Value {
    let due = run.hall.level.announced_entrances(run.hall.progress().turn);
    due.map(|entrance| {
        let Cell { x, y } = entrance.role.area.min;
        json!({ "kind": run.pieces()[entrance.role.kind].name.in_commands(), "x": x, "y": y, "turn": entrance.turn })
    })
    .collect()
}
