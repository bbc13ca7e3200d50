//! Which rows the lobby's form has, for the way to play that is chosen.

use crate::{net::link::LinkEnd, window::navigation::LobbyForm};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LobbyRow {
    WayToPlay,
    /// The mode's own question at this place.
    Question(usize),
    Address,
    Port,
    Password,
}

impl LobbyRow {
    pub fn all(form: &LobbyForm) -> Vec<Self> {
        let mut rows = vec![Self::WayToPlay];
        if form.end() == Some(LinkEnd::Guest) {
            rows.push(Self::Address);
        } else {
            rows.extend((0..form.questions.len()).map(Self::Question));
        }
        if form.end().is_some() {
            rows.extend([Self::Port, Self::Password]);
        }
        rows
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
            Self::Question(nth) => {
                let question = &mut form.questions[nth];
                Some((&mut question.chosen, question.answers.len()))
            }
            Self::Address | Self::Port | Self::Password => None,
        }
    }
}
