//! A descent's `goals`, one of which a hall may have.

use super::{
    hall::side_goal,
    hall_plans::{furniture, monsters_in},
};
use crate::{
    board::effects::count,
    level::{PossiblePieces, descent::GoalPlan},
    level_file::{node::Node, pieces::relic_named, problem::Problems, schema},
    pieces::{Catalogue, PieceName},
};

pub(super) fn goal<'a>(node: Node<'a>, pieces: &Catalogue, problems: &mut Problems<'a>) -> Option<GoalPlan> {
    let record = problems.note(node.record())?;
    record.allow(&schema::GOAL, problems);
    let before = problems.count();
    let name = problems.note(record.required("name")).map(|name| PieceName::new(name.word()));
    let rule = record.optional("rule", problems, |node| relic_named(node, pieces));
    let [finds, props] = ["finds", "props"].map(|field| furniture(&record, field, pieces, problems));
    let with = monsters_in(&record, "with", pieces, problems);
    let plan = GoalPlan { goal: side_goal(&record, problems)?, name: name?, rule, finds, props, with };
    if problems.count() == before && !can_count(&plan, pieces) {
        let help =
            "give its `rule`, or one of its pieces, a `Count` effect, as in When(Brawls(Monsters), Count)";
        problems.add(node.problem("nothing counts for this goal").help(help));
    }
    Some(plan)
}

fn can_count(plan: &GoalPlan, pieces: &Catalogue) -> bool {
    let own = PossiblePieces {
        kinds: plan.with.iter().copied().collect(),
        hazards: plan.finds.iter().chain(&plan.props).copied().collect(),
        relics: plan.rule.into_iter().collect(),
        ..PossiblePieces::default()
    };
    own.with_all_that_they_name(pieces)
        .conducts(pieces)
        .any(|conduct| conduct.has_effect(&count::EFFECT.term))
}
