//! An entry of a descent's `rewards`, such as `Card` or `Rest(6)`.

use crate::{
    level::descent::RewardKind,
    level_file::{
        node::{Node, Reading},
        problem::advice,
    },
};

pub(super) fn reward(node: Node) -> Reading<RewardKind> {
    let name = if node.tag().is_empty() { node.word() } else { node.tag() };
    let plain = |kind| match node.arguments()[..] {
        [] => Ok(kind),
        _ => Err(node.problem(format!("`{name}` takes nothing in brackets"))),
    };
    let amount = || match node.arguments()[..] {
        [amount] => amount.number(1..=999),
        _ => Err(node.problem(format!("`{name}` takes a number in brackets"))),
    };
    match name.to_lowercase().as_str() {
        "card" => plain(RewardKind::Card),
        "upgrade" => plain(RewardKind::Upgrade),
        "removal" => plain(RewardKind::Removal),
        "rest" => amount().map(RewardKind::Rest),
        "training" => amount().map(RewardKind::Training),
        "vigour" | "vigor" => amount().map(RewardKind::Vigour),
        _ => {
            let known = ["Card", "Upgrade", "Removal", "Rest", "Training", "Vigour"];
            Err(node.problem("unknown reward").help(advice(name, &known)))
        }
    }
}
