//! Pushing an actor one cell straight away from the piece that does it.

use super::{EffectRequest, EffectType, push::move_to};
use crate::pieces::{Focus, Slot, Term};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Repel",
        parameters: &[],
        holders: &[Slot::Kind, Slot::Hazard, Slot::Status],
        focus: Some(Focus::Actor),
        about: "{subject} is pushed away",
    },
    apply: |world, EffectRequest { holder, subject, .. }| {
        if let Some(step) = holder.step_from(subject.cell, world) {
            move_to(world, subject.actor, subject.cell - step);
        }
    },
};

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn everyone_around_is_pushed_outward_and_whoever_is_in_the_middle_stays() {
        assert_eq!(after_a_gust("Repel", "Cell"), [(0, 0), (2, 2), (4, 2)]);
    }

    #[test]
    fn a_line_pushes_to_either_side_of_itself() {
        assert_eq!(after_a_gust("Repel", "Column"), [(0, 1), (2, 2), (4, 2)]);
    }
}
