//! `hollow descent --json`: a line of state goes out, and a line with one choice comes in.

use std::{
    io::{self, BufRead, Read},
    sync::Arc,
};

use anyhow::{Context, ensure};
use bevy::prelude::Entity;
use serde_json::{Value, json};

use crate::{
    analysis::Monitor,
    board::{AllHazards, Arms, Game, Health, Roster, Who, text},
    cli::output,
    descent::{Run, RunStage, RunStart, story},
    grid::Cell,
    level::descent::Descent,
    pieces::Hazard,
};

/// No choice is as long as this, so the rest of such a line is passed over.
const LONGEST_LINE: u64 = 1_000;

pub(super) fn play(descent: Arc<Descent>, start: RunStart) -> anyhow::Result<()> {
    let monitor = Monitor::default();
    let mut run = Run::begin(descent, start, &monitor);
    let mut refusal = None;
    while !run.is_over() {
        let mut line = state(&run);
        if let Some(why) = refusal.take() {
            line["error"] = why;
        }
        output::print_json(&line)?;
        match run.read(&read_line()?).and_then(|decision| run.after(decision, &monitor)) {
            Ok(next) => run = next,
            Err(why) => refusal = Some(why.to_string().into()),
        }
    }
    let outcome = if run.stage() == RunStage::Won { "won" } else { "lost" };
    let RunStart { seed, rank, .. } = start;
    output::print_json(
        &json!({ "outcome": outcome, "seed": seed, "rank": rank, "story": story::ending(&run), "halls": run.records }),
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
        "stage": if run.stage() == RunStage::InAHall { "hall" } else { "rewards" },
        "seed": run.start.seed,
        "rank": run.start.rank,
        "hall": run.depth + 1,
        "name": hall.level.name,
        "turn": hall.progress().turn,
        "party": party(run),
        "board": text::draw(&game, None).lines().collect::<Vec<_>>(),
        "actors": actors(run, &game),
        "hazards": hazards(run, &game),
        "entrances": entrances(run),
        "hand": names(&hand),
        "pile": names(&pile),
        "deck": names(&run.deck),
        "log": hall.chronicle.last_turn().collect::<Vec<_>>(),
        "choices": run.decisions().into_iter().map(|decision| run.spell(decision)).collect::<Vec<_>>(),
    })
}

fn party(run: &Run) -> Value {
    let mut in_the_hall = run.hall.healths().into_iter();
    let heroes = run.party.iter().map(|hero| {
        let is_in_the_hall = hero.is_alive() && run.stage() == RunStage::InAHall;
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
