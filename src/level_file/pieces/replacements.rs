//! A piece that takes an earlier one's name takes its place in what all the other pieces do.

use crate::pieces::{Catalogue, Hazard, Kind, Modifier, Status, WhichHazards, Whom};

/// Makes each name in a behaviour mean the piece that has that name now.
pub(super) fn follow(pieces: &mut Catalogue) {
    let kinds: Vec<_> =
        pieces.kinds.iter().filter_map(|kind| Some(pieces.kind(kind.name.written())?.id)).collect();
    let hazards: Vec<_> =
        pieces.hazards.iter().filter_map(|hazard| Some(pieces.hazard(hazard.name.written())?.id)).collect();
    let statuses: Vec<_> =
        pieces.statuses.iter().filter_map(|status| pieces.status(status.name.written())).collect();
    let kind = |Kind(place)| kinds[usize::from(place)];
    let hazard = |Hazard(place)| hazards[usize::from(place)];
    let status = |old @ Status(place)| statuses.get(usize::from(place)).copied().unwrap_or(old);
    let follow_whom = |whom: &mut Whom| {
        if let Whom::Kind(old) = whom {
            *old = kind(*old);
        }
    };

    let of_kinds = pieces.kinds.iter_mut().map(|kind| &mut kind.conduct);
    let of_hazards = pieces.hazards.iter_mut().map(|hazard| &mut hazard.conduct);
    let of_passives =
        pieces.relics.iter_mut().chain(&mut pieces.statuses).map(|passive| &mut passive.conduct);
    for conduct in of_kinds.chain(of_hazards).chain(of_passives) {
        for phrase in conduct.reactions.iter_mut().flat_map(|reaction| reaction.phrases_mut()) {
            // An argument that the term does not take stays at its default, so that like phrases are equal.
            phrase.arguments.kind = phrase.kind().map(kind).unwrap_or_default();
            phrase.arguments.hazard = phrase.hazard().map(hazard).unwrap_or_default();
            phrase.arguments.status = phrase.status().map(status).unwrap_or_default();
            follow_whom(&mut phrase.arguments.whom);
        }
        for modifier in &mut conduct.modifiers {
            match modifier {
                Modifier::Actors { whom, .. } => follow_whom(whom),
                Modifier::Hazards { which: WhichHazards::One(old), .. } => *old = hazard(*old),
                Modifier::Hazards { .. } => {}
            }
        }
    }
}
