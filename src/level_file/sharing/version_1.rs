//! Reading a code of version 1, which holds its fields by position. These types are that layout, and never change.

use serde::Deserialize;

use super::{PlayedHall, Shared, SharedGame, SharedRun, WrittenOrders};
use crate::{
    level::descent::RunStart,
    level_file::{descent_of, source::SourceText},
};

#[derive(Deserialize)]
enum SharedV1 {
    Game { source: SourceV1, seed: Option<u64>, orders: Option<OrdersV1> },
    Run { descent: String, seed: u64, rank: usize, halls: Vec<HallV1> },
}

#[derive(Deserialize)]
struct SourceV1 {
    path: String,
    text: String,
    pack: Option<String>,
}

#[derive(Deserialize)]
struct OrdersV1 {
    placements: Vec<String>,
    actions: String,
    has_borrowed: bool,
}

#[derive(Deserialize)]
struct HallV1 {
    text: String,
    wounds: Vec<i32>,
    plays: Vec<String>,
}

pub(super) fn read(bytes: &[u8]) -> Option<Shared> {
    Some(match postcard::from_bytes(bytes).ok()? {
        SharedV1::Game { source: SourceV1 { path, text, pack }, seed, orders } => Shared::Game(SharedGame {
            source: SourceText { path, text, pack }.try_into().ok()?,
            seed,
            orders: orders.map(|OrdersV1 { placements, actions, has_borrowed }| WrittenOrders {
                placements,
                actions,
                has_borrowed,
            }),
        }),
        // Its descent's own text gives all the rules of its pieces.
        SharedV1::Run { descent: text, seed, rank, halls } => {
            let descent = descent_of(text.clone().into()).ok()?;
            let hall = |HallV1 { text, wounds, plays }| PlayedHall { text, wounds, plays };
            Shared::Run(SharedRun {
                descent: Some(text),
                pack: None,
                pieces: "()".into(),
                holds: descent.holds,
                draw_every: descent.draw_every,
                start: RunStart { rank, ..seed.into() },
                halls: halls.into_iter().map(hall).collect(),
            })
        }
    })
}
