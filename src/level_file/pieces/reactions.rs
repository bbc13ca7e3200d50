//! `When(TRIGGER, EFFECTS)`, and the `On`, `If` and `Unless` that its effects may lie under.

use super::phrases::{self, name_of};
use crate::{
    board::{conditions, effects, targets, triggers},
    level::limits,
    level_file::node::{Node, Reading},
    pieces::{Catalogue, Consequence, Focus, Phrase, Reaction, Slot, Term, Whom},
};

struct ReactionReader<'p> {
    slot: Slot,
    pieces: &'p Catalogue,
    answers_its_own_death: bool,
}

pub(super) fn read<'a>(node: Node<'a>, slot: Slot, pieces: &Catalogue) -> Reading<'a, Reaction> {
    let [trigger, effects] = two_parts(node, "a trigger", "When(Dies, Summon(Blob))")?;
    let terms: Vec<_> = triggers::ALL.iter().map(|trigger| &trigger.term).collect();
    let trigger = phrases::read(trigger, "trigger", &terms, slot, pieces)?;
    let answers_its_own_death =
        trigger.term.focus == Some(Focus::Identity) && trigger.arguments.whom == Whom::Itself;
    let reader = ReactionReader { slot, pieces, answers_its_own_death };
    let consequences = reader.consequences(effects, trigger.term.focus.or(slot.focus()))?;
    Ok(Reaction { trigger, consequences, shorthand: None })
}

fn two_parts<'a>(node: Node<'a>, first: &str, example: &str) -> Reading<'a, [Node<'a>; 2]> {
    node.arguments().try_into().map_err(|_| {
        let cause = format!("`{}` takes {first}, and an effect or a list of effects", name_of(node));
        node.problem(cause).help(format!("write it as in {example}"))
    })
}

impl ReactionReader<'_> {
    /// Reads one effect, or a list of them. `focus` is what they have to work on.
    fn consequences<'a>(&self, node: Node<'a>, focus: Option<Focus>) -> Reading<'a, Vec<Consequence>> {
        let nodes = if node.is_list() { node.list_of_at_most(limits::BEHAVIOURS)? } else { vec![node] };
        if nodes.is_empty() {
            return Err(node.problem("this list has no effect in it"));
        }
        nodes.into_iter().map(|node| self.consequence(node, focus)).collect()
    }

    fn consequence<'a>(&self, node: Node<'a>, focus: Option<Focus>) -> Reading<'a, Consequence> {
        match name_of(node).to_lowercase().as_str() {
            "on" => {
                let [target, then] = two_parts(node, "a target", "On(NearestFoe, Hurt(2))")?;
                let target =
                    self.phrase(target, "target", targets::ALL.iter().map(|target| &target.term), focus)?;
                let is_the_dead = self.answers_its_own_death && target.term.name == "Itself";
                let focus = if is_the_dead { Focus::Identity } else { targets::ALL[target.place].gives };
                Ok(Consequence::On { target, then: self.consequences(then, Some(focus))? })
            }
            word @ ("if" | "unless") => {
                let [condition, then] = two_parts(node, "a condition", "If(InFire, Heal(2))")?;
                let terms = conditions::ALL.iter().map(|condition| &condition.term);
                let condition = self.phrase(condition, "condition", terms, focus)?;
                Ok(Consequence::If {
                    condition,
                    is_wanted: word == "if",
                    then: self.consequences(then, focus)?,
                })
            }
            _ => self
                .phrase(node, "effect", effects::ALL.iter().map(|effect| &effect.term), focus)
                .map(Consequence::Effect),
        }
    }

    fn phrase<'a>(
        &self,
        node: Node<'a>,
        what: &str,
        terms: impl Iterator<Item = &'static Term>,
        focus: Option<Focus>,
    ) -> Reading<'a, Phrase> {
        let phrase = phrases::read(node, what, &terms.collect::<Vec<_>>(), self.slot, self.pieces)?;
        if phrase.term.focus > focus && focus == Some(Focus::Identity) {
            let help = "name a target, or catch it alive, as in When(Wounded, If(HealthAtMost(5), Heal(2)))";
            return Err(node.problem(format!("`{}` cannot apply to the dead", phrase.term.name)).help(help));
        } else if phrase.term.focus > focus {
            let lacks = if phrase.term.focus == Some(Focus::Cell) { "no cell" } else { "no actor" };
            let cause =
                format!("`{}` has nothing to work on, since this trigger is about {lacks}", phrase.term.name);
            return Err(node.problem(cause).help("name a target, as in On(Everyone(Monsters), Hurt(1))"));
        }
        Ok(phrase)
    }
}
