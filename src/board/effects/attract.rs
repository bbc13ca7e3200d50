//! Pulling an actor one cell straight toward the piece that does it.

use super::{EffectRequest, EffectType, push::move_to};
use crate::pieces::{Focus, Slot, Term};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Attract",
        parameters: &[],
        holders: &[Slot::Kind, Slot::Hazard, Slot::Status],
        focus: Some(Focus::Actor),
        about: "{subject} is pulled closer",
    },
    apply: |world, EffectRequest { holder, subject, .. }| {
        if let Some(step) = holder.step_from(subject.cell, world) {
            move_to(world, subject.actor, subject.cell + step);
        }
    },
};

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn everyone_around_is_pulled_into_the_middle() {
        assert_eq!(after_a_gust("Attract", "Cell"), [(2, 2); 3]);
    }
}
