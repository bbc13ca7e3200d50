//! A game as JSON Lines: what `run --json` prints and `play --record` keeps.

use bevy::prelude::*;
use serde::Serialize;

use super::{Cause, CurrentLevel, Health, Hit, News, Outcome, Roster, Who};
use crate::{
    grid::Cell,
    pieces::{Hazard, Kind, Placement, Side},
};

/// Returns the lines for what has happened since the last call. Call it after every order and turn.
pub fn catch_up(world: &mut World) -> String {
    world.run_system_cached(transcribe).expect("a game has begun")
}

#[derive(Serialize)]
#[serde(untagged)]
enum TranscriptLine<'a> {
    Header { level: &'a str, seed: u64, width: i32, height: i32, hand: &'a [Hazard] },
    Turn { turn: u32, placed: Vec<Placement>, actors: Vec<ActorEntry>, hits: Vec<HitEntry> },
    Ending { outcome: &'a str, turns: u32 },
}

#[derive(Serialize)]
struct ActorEntry {
    id: u32,
    kind: Kind,
    side: Side,
    x: i32,
    y: i32,
    health: i32,
}

#[derive(Serialize)]
struct HitEntry {
    target: u32,
    by: Attacker,
    damage: i32,
    x: i32,
    y: i32,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Attacker {
    Actor(Kind),
    Hazard(Hazard),
}

fn transcribe(
    mut news: MessageReader<News>,
    level: Res<CurrentLevel>,
    roster: Res<Roster>,
    actors: Query<(&Who, &Cell, &Health)>,
    mut placed: Local<Vec<Placement>>,
) -> String {
    let everyone = || actors.iter_many(roster.actors()).map(ActorEntry::from).collect();
    let mut lines = Vec::new();
    let mut hits = Vec::new();
    for &news in news.read() {
        match news {
            News::Began => {
                let (width, height) = (level.map.width(), level.map.height());
                placed.clear();
                lines = vec![
                    TranscriptLine::Header {
                        level: &level.name,
                        seed: level.seed,
                        width,
                        height,
                        hand: &level.hand,
                    },
                    TranscriptLine::Turn {
                        turn: 0,
                        placed: Vec::new(),
                        actors: everyone(),
                        hits: Vec::new(),
                    },
                ];
            }
            News::Placed(placement) => placed.push(placement),
            News::Hit(hit) => hits.push(hit.into()),
            News::TurnEnded { turn, outcome } => {
                let placed = std::mem::take(&mut *placed);
                let hits = std::mem::take(&mut hits);
                lines.push(TranscriptLine::Turn { turn, placed, actors: everyone(), hits });
                if let Some(outcome) = outcome {
                    let outcome = if outcome == Outcome::Won { "won" } else { "lost" };
                    lines.push(TranscriptLine::Ending { outcome, turns: turn });
                }
            }
            _ => {}
        }
    }
    lines.iter().map(|line| serde_json::to_string(line).expect("a line is plain data") + "\n").collect()
}

impl From<(&Who, &Cell, &Health)> for ActorEntry {
    fn from((who, &Cell { x, y }, health): (&Who, &Cell, &Health)) -> Self {
        Self { id: who.id, kind: who.kind, side: who.side(), x, y, health: health.now }
    }
}

impl From<Hit> for HitEntry {
    fn from(Hit { target, by, damage, cell: Cell { x, y } }: Hit) -> Self {
        let by = match by {
            Cause::Blow(attacker) => Attacker::Actor(attacker.kind),
            Cause::Hazard(hazard) => Attacker::Hazard(hazard),
        };
        Self { target: target.id, by, damage, x, y }
    }
}
