//! The words that explain a piece to the player, made from its definition.

use super::{
    ActorNumber, Catalogue, Conduct, Consequence, HazardNumber, Modifier, Parameter, Phrase, Reaction, Side,
    WhichHazards, Whom,
};

impl Catalogue {
    /// Returns a sentence for each thing that a piece does.
    pub fn explain(&self, conduct: &Conduct) -> Vec<String> {
        if let Some(about) = &conduct.about {
            return vec![about.clone()];
        }
        let behaviours = conduct.behaviours.iter().map(|behaviour| behaviour.about.to_owned());
        let reactions = conduct.reactions.iter().map(|reaction| self.explain_reaction(reaction));
        let modifiers = conduct.modifiers.iter().map(|&modifier| self.explain_modifier(modifier));
        behaviours.chain(reactions).chain(modifiers).collect()
    }

    fn explain_reaction(&self, Reaction { trigger, consequences, shorthand }: &Reaction) -> String {
        if let Some(shorthand) = shorthand {
            return self.fill_in(shorthand, "");
        }
        let subject = self.definite(trigger.arguments.whom);
        format!("{}, {}.", self.fill_in(trigger, &subject), self.clauses(consequences, &subject))
    }

    fn clauses(&self, consequences: &[Consequence], subject: &str) -> String {
        let clause = |same: &[Consequence]| {
            let words = match &same[0] {
                Consequence::Effect(effect) => self.fill_in(effect, subject),
                Consequence::On { target, then } => self.clauses(then, &self.fill_in(target, subject)),
                Consequence::If { condition, is_wanted, then } => {
                    let conjunction = if *is_wanted { "if" } else { "unless" };
                    format!(
                        "{} {conjunction} {}",
                        self.clauses(then, subject),
                        self.fill_in(condition, subject)
                    )
                }
            };
            match same.len() {
                1 => words,
                2 => format!("{words}, twice"),
                times => format!("{words}, {times} times"),
            }
        };
        consequences.chunk_by(PartialEq::eq).map(clause).collect::<Vec<_>>().join(", and ")
    }

    fn fill_in(&self, Phrase { term, arguments, .. }: &Phrase, subject: &str) -> String {
        let mut words = term.about.replace("{subject}", subject);
        for parameter in term.parameters {
            let fillings = match parameter {
                Parameter::Hazard => {
                    let name = &self[arguments.hazard].name;
                    vec![("{a hazard}", format!("{} {name}", name.article())), ("{hazard}", name.to_string())]
                }
                Parameter::Kind => vec![("{a kind}", self[arguments.kind].in_a_sentence(true))],
                Parameter::Status => vec![("{status}", self[arguments.status].name.to_string())],
                Parameter::Heading => vec![("{heading}", format!("{:?}", arguments.heading).to_lowercase())],
                Parameter::Number(_) => {
                    let number = arguments.number;
                    let every = if number == 1 { "turn".into() } else { format!("{number} turns") };
                    vec![("{number}", number.to_string()), ("{turns}", in_turns(number)), ("{period}", every)]
                }
                Parameter::Whom | Parameter::WhomOrItself => {
                    vec![
                        ("{someone}", self.indefinite(arguments.whom)),
                        ("{noun}", self.noun(arguments.whom)),
                    ]
                }
            };
            words =
                fillings.into_iter().fold(words, |words, (blank, filling)| words.replace(blank, &filling));
        }
        words
    }

    fn explain_modifier(&self, modifier: Modifier) -> String {
        let more = |by: i32| format!("{} {}", by.abs(), if by < 0 { "less" } else { "more" });
        match modifier {
            Modifier::Actors { number, whom, by } => {
                let who =
                    if whom == Whom::Itself { "It".into() } else { format!("Each {}", self.noun(whom)) };
                match number {
                    ActorNumber::Strength => format!("{who} has {} strength.", more(by)),
                    ActorNumber::Armour => format!("{who} has {} armour.", more(by)),
                    ActorNumber::Ward => format!("{who} takes {} from hazards.", more(-by)),
                }
            }
            Modifier::Hazards { number, which, by } => {
                let what = match which {
                    WhichHazards::All => "Each hazard".into(),
                    WhichHazards::Fires => "Each fire".into(),
                    WhichHazards::One(hazard) => format!("Each {}", self[hazard].name),
                };
                match number {
                    HazardNumber::Damage => format!("{what} deals {}.", more(by)),
                    HazardNumber::Heat => format!("{what} gives {} heat.", more(by)),
                    HazardNumber::Lasts if by < 0 => {
                        format!("{what} goes out {} sooner.", in_turns(by.unsigned_abs()))
                    }
                    HazardNumber::Lasts => format!("{what} lasts {} longer.", in_turns(by.unsigned_abs())),
                }
            }
        }
    }

    fn noun(&self, whom: Whom) -> String {
        match whom {
            Whom::Itself | Whom::Anyone => "walker".into(),
            Whom::Side(Side::Heroes) => "hero".into(),
            Whom::Side(Side::Monsters) => "monster".into(),
            Whom::Kind(kind) => self[kind].name.to_string(),
            Whom::Boss => "boss".into(),
        }
    }

    /// Names one of them as at its first mention.
    fn indefinite(&self, whom: Whom) -> String {
        match whom {
            Whom::Itself => "it".into(),
            Whom::Kind(kind) => self[kind].in_a_sentence(true),
            Whom::Anyone | Whom::Side(_) => format!("a {}", self.noun(whom)),
            Whom::Boss => self.definite(whom),
        }
    }

    fn definite(&self, whom: Whom) -> String {
        match whom {
            Whom::Itself => "it".into(),
            Whom::Kind(kind) => self[kind].in_a_sentence(false),
            Whom::Anyone | Whom::Side(_) | Whom::Boss => format!("the {}", self.noun(whom)),
        }
    }
}

/// Writes a number of turns, as in "1 turn".
pub fn in_turns(count: u32) -> String {
    format!("{count} {}", if count == 1 { "turn" } else { "turns" })
}
