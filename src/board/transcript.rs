//! A game as JSON Lines: what `run --json` prints and `play --record` keeps.

use bevy::prelude::*;
use serde::Serialize;

use super::{CurrentLevel, Health, Hit, News, Outcome, Roster, Who};
use crate::{
    grid::Cell,
    pieces::{Catalogue, Map, Side},
};

/// Returns the lines for what has happened since the last call. Call it after every order and turn.
pub fn catch_up(world: &mut World) -> String {
    world.run_system_cached(transcribe).expect("a game has begun")
}

#[derive(Serialize)]
#[serde(untagged)]
enum TranscriptLine<'a> {
    Header {
        level: &'a str,
        seed: u64,
        width: i32,
        height: i32,
        hand: Vec<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        map: Option<String>,
    },
    Turn {
        turn: u32,
        placed: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ordered: Option<char>,
        actors: Vec<ActorEntry<'a>>,
        hits: Vec<HitEntry<'a>>,
    },
    Ending {
        outcome: &'a str,
        turns: u32,
    },
}

#[derive(Serialize)]
struct ActorEntry<'a> {
    id: u32,
    kind: &'a str,
    side: Side,
    x: i32,
    y: i32,
    health: i32,
}

#[derive(Serialize)]
struct HitEntry<'a> {
    target: u32,
    by: &'a str,
    damage: i32,
    x: i32,
    y: i32,
}

fn transcribe(
    mut news: MessageReader<News>,
    level: Res<CurrentLevel>,
    roster: Res<Roster>,
    actors: Query<(&Who, &Cell, &Health)>,
    mut placed: Local<Vec<String>>,
    mut ordered: Local<Option<char>>,
) -> String {
    let pieces = &level.pieces;
    let everyone = || actors.iter_many(roster.actors()).map(|actor| ActorEntry::new(actor, pieces)).collect();
    let mut lines = Vec::new();
    let mut hits = Vec::new();
    for &news in news.read() {
        match news {
            News::Began => {
                let (width, height) = (level.map.width(), level.map.height());
                placed.clear();
                *ordered = None;
                lines = vec![
                    TranscriptLine::Header {
                        level: &level.name,
                        seed: level.seed,
                        width,
                        height,
                        hand: level.hand.iter().map(|&card| pieces[card].name.in_commands()).collect(),
                        map: level.has_explorer().then(|| checksum(&level.map)),
                    },
                    TranscriptLine::Turn {
                        turn: 0,
                        placed: Vec::new(),
                        ordered: None,
                        actors: everyone(),
                        hits: Vec::new(),
                    },
                ];
            }
            News::Placed(placement) => placed.push(pieces.spell(placement)),
            News::Ordered(action) => *ordered = Some(action.letter().into()),
            News::Hit(hit) => hits.push(HitEntry::new(hit, pieces)),
            News::TurnEnded { turn, outcome } => {
                let placed = std::mem::take(&mut *placed);
                let hits = std::mem::take(&mut hits);
                lines.push(TranscriptLine::Turn {
                    turn,
                    placed,
                    ordered: ordered.take(),
                    actors: everyone(),
                    hits,
                });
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

/// A later explorer may choose otherwise, so its moves cannot tell which map a record is of. This does.
fn checksum(map: &Map) -> String {
    let symbols: String = map.iter().map(|(_, tile)| tile.symbol()).collect();
    let mut checksum = flate2::Crc::new();
    checksum.update(symbols.as_bytes());
    format!("{:08x}", checksum.sum())
}

impl<'a> ActorEntry<'a> {
    fn new((who, &Cell { x, y }, health): (&Who, &Cell, &Health), pieces: &'a Catalogue) -> Self {
        Self {
            id: who.id,
            kind: pieces[who.kind].name.in_commands(),
            side: who.side,
            x,
            y,
            health: health.now,
        }
    }
}

impl<'a> HitEntry<'a> {
    fn new(Hit { target, by, damage, cell: Cell { x, y } }: Hit, pieces: &'a Catalogue) -> Self {
        Self { target: target.id, by: by.name(pieces).in_commands(), damage, x, y }
    }
}
