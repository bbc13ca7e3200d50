//! The words that may stand at each place in a piece's `behaviours`, for the editor to offer.
//!
//! They come from the same lists that the parser reads, so a new trigger or effect is offered with no change here.

use strum::VariantArray;

use super::{Choices, ValueShape, WHOLE, one_of};
use crate::{
    board::{behaviours, conditions, effects, shorthands, targets, triggers},
    grid::Heading,
    pieces::{ActorNumber, Catalogue, Focus, HazardNumber, Parameter, Slot, Term},
};

/// A place in a piece's behaviours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WordPlace {
    /// An entry of the list itself.
    Behaviour,
    Trigger,
    Effect,
    Target,
    Condition,
}

/// A word, with all that a maker needs in order to choose it and to fill it in.
pub struct Word {
    pub name: String,
    pub about: String,
    /// Each has a label, and the shape of its value.
    pub arguments: Vec<(&'static str, ValueShape)>,
    /// What an effect needs to work on, or what a trigger or a target gives it.
    pub focus: Option<Focus>,
    /// The arguments that it is first written with. With `None`, there is nothing that one of them could name.
    first_arguments: Option<Vec<String>>,
}

impl Word {
    /// Writes it as RON, unless it cannot be used with the pieces that there are.
    pub fn written(&self) -> Option<String> {
        let arguments = self.first_arguments.as_ref()?;
        Some(if arguments.is_empty() {
            self.name.clone()
        } else {
            format!("{}({})", self.name, arguments.join(", "))
        })
    }

    fn new(
        name: &str,
        about: String,
        arguments: Vec<(&'static str, ValueShape)>,
        pieces: &Catalogue,
    ) -> Self {
        let first = |(_, shape): &(_, ValueShape)| match shape {
            ValueShape::OneOf(choices) => choices.names(pieces).into_iter().next(),
            _ => Some("2".into()),
        };
        let first_arguments = arguments.iter().map(first).collect();
        Self { name: name.into(), about, arguments, focus: None, first_arguments }
    }

    /// A trigger that may be of the piece itself or of others is offered in both forms, and for each side.
    fn forms_of(term: &Term, slot: Slot, pieces: &Catalogue) -> Vec<Self> {
        let word = |about: &str| {
            let arguments = term.parameters.iter().map(argument).collect();
            Self { focus: term.focus, ..Self::new(term.name, in_general(about), arguments, pieces) }
        };
        let may_be_of_itself = term.parameters == [Parameter::WhomOrItself] && Slot::ACTORS.contains(&slot);
        let of_itself =
            || Self { first_arguments: Some(Vec::new()), ..word(&term.about.replace("{someone}", "it")) };
        let of_heroes = || Self { first_arguments: Some(vec!["Heroes".into()]), ..word(term.about) };
        let has_a_side = matches!(term.parameters, [Parameter::Whom | Parameter::WhomOrItself]);
        let forms = may_be_of_itself.then(of_itself).into_iter().chain([word(term.about)]);
        forms.chain(has_a_side.then(of_heroes)).collect()
    }
}

/// Lists what a piece of this sort may have at this place, besides `When`, `On`, `If` and `Unless`.
pub fn words(place: WordPlace, slot: Slot, pieces: &Catalogue) -> Vec<Word> {
    let allowed = |terms: Vec<&Term>| -> Vec<_> {
        let terms = terms.into_iter().filter(|term| term.holders.contains(&slot));
        terms.flat_map(|term| Word::forms_of(term, slot, pieces)).collect()
    };
    match place {
        WordPlace::Trigger => allowed(triggers::ALL.iter().map(|trigger| &trigger.term).collect()),
        WordPlace::Effect => allowed(effects::ALL.iter().map(|effect| &effect.term).collect()),
        WordPlace::Target => allowed(targets::ALL.iter().map(|target| &target.term).collect()),
        WordPlace::Condition => allowed(conditions::ALL.iter().map(|condition| &condition.term).collect()),
        WordPlace::Behaviour => {
            let mut words = allowed(shorthands::ALL.iter().map(|shorthand| &shorthand.term).collect());
            let plain = behaviours::ALL.iter().filter(|behaviour| behaviour.slot == slot);
            words.extend(plain.map(|plain| Word::new(plain.name, plain.about.into(), Vec::new(), pieces)));
            words.extend(modifiers(slot, pieces));
            words
        }
    }
}

/// Returns what the effects have to work on, under the trigger or the target of this name.
pub fn focus_under(name: &str, slot: Slot) -> Option<Focus> {
    let is_it = |term: &Term| term.name.eq_ignore_ascii_case(name);
    let of_a_target = targets::ALL.iter().find(|target| is_it(&target.term)).map(|target| target.gives);
    let of_a_trigger =
        triggers::ALL.iter().find(|trigger| is_it(&trigger.term)).and_then(|trigger| trigger.term.focus);
    of_a_target.or(of_a_trigger).or(slot.focus())
}

fn modifiers(slot: Slot, pieces: &Catalogue) -> Vec<Word> {
    let word = |number: String, of: Option<(&'static str, ValueShape)>| {
        let what = if number == "Lasts" { "turns".into() } else { number.to_lowercase() };
        let about = format!("More {what}, or with a minus sign less, for as long as this holds.");
        Word::new(&number, about, of.into_iter().chain([("by", ValueShape::Signed)]).collect(), pieces)
    };
    let of_actors = ActorNumber::VARIANTS.iter().map(|number| format!("{number:?}"));
    let of_hazards = HazardNumber::VARIANTS.iter().map(|number| format!("{number:?}"));
    let which = || ("of", with_groups(&["Fires", "Hazards"], Choices::Hazards));
    match slot {
        Slot::Status => of_actors.map(|number| word(number, None)).collect(),
        Slot::Relic => {
            let of_actors = of_actors.map(|number| word(number, Some(argument(&Parameter::Whom))));
            of_actors.chain(of_hazards.map(|number| word(number, Some(which())))).collect()
        }
        _ => Vec::new(),
    }
}

fn argument(parameter: &Parameter) -> (&'static str, ValueShape) {
    match parameter {
        Parameter::Hazard => ("hazard", ValueShape::OneOf(Choices::Hazards)),
        Parameter::Kind => ("kind", ValueShape::OneOf(Choices::Spawnable)),
        Parameter::Status => ("status", ValueShape::OneOf(Choices::Statuses)),
        Parameter::Heading => ("way", one_of(&Heading::ALL)),
        Parameter::Number(_) => ("number", WHOLE),
        Parameter::Whom | Parameter::WhomOrItself => {
            ("whom", with_groups(&["Monsters", "Heroes", "Anyone", "Boss"], Choices::Spawnable))
        }
    }
}

fn with_groups(groups: &[&str], pieces: Choices) -> ValueShape {
    let groups = Choices::Fixed(groups.iter().map(|&group| group.into()).collect());
    ValueShape::OneOf(Choices::Several(vec![groups, pieces]))
}

/// Fills the blanks of a term's words with what any argument would be.
fn in_general(about: &str) -> String {
    let fillings = [
        ("{subject}", "it"),
        ("{number}", "N"),
        ("{turns}", "N turns"),
        ("{period}", "N turns"),
        ("{noun}", "one"),
        ("{status}", "a status"),
        ("{heading}", "one way"),
        ("every {hazard}", "every hazard of one kind"),
    ];
    fillings
        .iter()
        .fold(about.to_owned(), |words, (blank, filling)| words.replace(blank, filling))
        .replace(['{', '}'], "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::{Source, built_in_descent};

    #[test]
    fn every_word_can_be_used_as_it_is_first_written() {
        let sorts = [
            ("kinds", Slot::Kind),
            ("hazards", Slot::Hazard),
            ("relics", Slot::Relic),
            ("statuses", Slot::Status),
        ];
        let forms = [
            (WordPlace::Behaviour, "WORD"),
            (WordPlace::Trigger, "When(WORD, On(Everyone(Heroes), Heal(1)))"),
            (WordPlace::Effect, "When(Every(2), On(Everyone(Heroes), WORD))"),
            (WordPlace::Target, "When(Every(2), On(Everyone(Heroes), On(WORD, Count)))"),
            (WordPlace::Condition, "When(Every(2), On(Everyone(Heroes), If(WORD, Count)))"),
        ];
        for (list, slot) in sorts {
            let mut definitions = Vec::new();
            for (place, form) in forms {
                let offered = words(place, slot, &built_in_descent().pieces);
                assert!(!offered.is_empty(), "{list} {place:?}");
                for word in offered {
                    let behaviour = form.replace("WORD", &word.written().unwrap());
                    let model = if slot == Slot::Hazard { "like: Ember, " } else { "" };
                    definitions.push(format!(
                        "(name: \"New{}\", {model}behaviours: [{behaviour}])",
                        definitions.len()
                    ));
                }
            }
            let text = format!(
                "Descent(name: \"A\", like: TheDescent, define: ({list}: [\n{}]))",
                definitions.join(",\n")
            );
            Source::new("a.ron", text).parse_descent().unwrap_or_else(|error| panic!("{error}"));
        }
    }
}
