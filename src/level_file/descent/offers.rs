//! A reward such as `Card` or `Rest(6)`, and the shop, the camp and the events that offer them.

use super::some_of;
use crate::{
    level::{
        descent::{Encounter, OfferPlan, RewardKind},
        limits,
    },
    level_file::{
        node::{Node, Reading},
        pieces::{hazard_named, relic_named},
        problem::{Problems, advice},
        schema,
    },
    pieces::Catalogue,
};

const REWARDS: [&str; 11] =
    ["Card", "Relic", "Upgrade", "Removal", "Copy", "Rest", "Wound", "Training", "Vigour", "Revival", "Gold"];

pub(super) fn encounter<'a>(
    node: Node<'a>,
    most_offers: usize,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> Option<Encounter> {
    let record = problems.note(node.record())?;
    record.allow(&schema::ENCOUNTER, problems);
    let picture = |node: Node<'a>| {
        pieces
            .piece(node.word())
            .ok_or_else(|| node.problem("unknown piece").help("name a kind, a hazard or a relic"))
    };
    Some(Encounter {
        name: problems.note(record.required("name").and_then(Node::text)).unwrap_or_default(),
        story: record.optional("story", problems, Node::text).unwrap_or_default(),
        picture: record.optional("picture", problems, picture),
        offers: some_of(&record, "offers", most_offers, problems, |node, problems| {
            offer(node, pieces, problems)
        }),
    })
}

fn offer<'a>(node: Node<'a>, pieces: &Catalogue, problems: &mut Problems<'a>) -> Option<OfferPlan> {
    let record = problems.note(node.record())?;
    record.allow(&schema::OFFER, problems);
    let gives = some_of(&record, "gives", limits::CHOICES, problems, |node, problems| {
        problems.note(reward(node, pieces))
    });
    if gives.iter().filter(|reward| reward.needs_a_card()).count() > 1 {
        problems.add(record.get("gives")?.problem("an offer may have only one of Upgrade, Removal and Copy"));
    }
    Some(OfferPlan {
        words: record.optional("words", problems, |node| node.text_of_at_most(limits::PHRASE)),
        price: record.optional("price", problems, |node| node.number(0..=999)).unwrap_or(0),
        gives,
    })
}

pub(super) fn reward<'a>(node: Node<'a>, pieces: &Catalogue) -> Reading<'a, RewardKind> {
    let name = if node.tag().is_empty() { node.word() } else { node.tag() };
    let plain = |kind| match node.arguments()[..] {
        [] => Ok(kind),
        _ => Err(node.problem(format!("`{name}` takes nothing in brackets"))),
    };
    let amount = || match node.arguments()[..] {
        [amount] => amount.number(1..=999),
        _ => Err(node.problem(format!("`{name}` takes a number in brackets"))),
    };
    let piece = || match node.arguments()[..] {
        [] => Ok(None),
        [piece] => Ok(Some(piece)),
        _ => Err(node.problem(format!("`{name}` takes one name in brackets, or nothing"))),
    };
    Ok(match name.to_lowercase().as_str() {
        "card" => {
            RewardKind::Card(piece()?.map(|card| hazard_named(card, pieces)).transpose()?.map(|card| card.id))
        }
        "relic" => RewardKind::Relic(piece()?.map(|relic| relic_named(relic, pieces)).transpose()?),
        "upgrade" => plain(RewardKind::Upgrade)?,
        "removal" => plain(RewardKind::Removal)?,
        "copy" => plain(RewardKind::Copy)?,
        "rest" => RewardKind::Rest(amount()?),
        "wound" => RewardKind::Wound(amount()?),
        "training" => RewardKind::Training(amount()?),
        "vigour" | "vigor" => RewardKind::Vigour(amount()?),
        "revival" => RewardKind::Revival(amount()?),
        "gold" => RewardKind::Gold(amount()?.unsigned_abs()),
        _ => return Err(node.problem("unknown reward").help(advice(name, &REWARDS))),
    })
}
