//! Which rows the lobby's form has, for the way to play that is chosen.

use crate::{
    net::link::LinkEnd,
    window::navigation::{LobbyForm, Question},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LobbyRow {
    WayToPlay,
    /// The mode's own question at this place.
    Question(usize),
    Listing,
    Finding,
    /// The games that have been found.
    Games,
    Address,
    Port,
    Password,
}

impl LobbyRow {
    pub fn all(form: &LobbyForm) -> Vec<Self> {
        let questions = (0..form.questions.len()).map(Self::Question);
        let rest = match form.end() {
            None => questions.collect(),
            Some(LinkEnd::Host) => questions.chain([Self::Port, Self::Password, Self::Listing]).collect(),
            Some(LinkEnd::Guest) if form.is_looking() => vec![Self::Finding, Self::Games, Self::Password],
            Some(LinkEnd::Guest) => vec![Self::Finding, Self::Address, Self::Port, Self::Password],
        };
        [vec![Self::WayToPlay], rest].concat()
    }

    /// Returns the question that the row asks, if it asks one.
    pub fn question(self, form: &mut LobbyForm) -> Option<&mut Question> {
        match self {
            Self::Question(nth) => Some(&mut form.questions[nth]),
            Self::Listing => Some(&mut form.listing),
            Self::Finding => Some(&mut form.finding),
            _ => None,
        }
    }

    pub fn is_a_text_field(self) -> bool {
        matches!(self, Self::Address | Self::Port | Self::Password)
    }

    /// For a row that is a choice, returns the chosen answer and how many there are.
    pub fn choice(self, form: &mut LobbyForm) -> Option<(&mut usize, usize)> {
        match self {
            Self::WayToPlay => {
                let count = form.ways().len();
                Some((&mut form.way, count))
            }
            Self::Games => Some((&mut form.chosen_game, form.found.len().max(1))),
            _ => self.question(form).map(|question| (&mut question.chosen, question.answers.len())),
        }
    }
}
