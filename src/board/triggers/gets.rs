//! An actor has been given a status that it did not have.

use super::{Sense, Tidings, TriggerType};
use crate::{
    board::{Change, News},
    pieces::{Focus, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Gets",
        parameters: &[Parameter::Whom, Parameter::Status],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "When {someone} gets {status}",
    },
    sense: Sense::Hears(hear),
};

fn hear(news: News) -> Option<Tidings> {
    let News::Befell { who, cell, change: Change::Afflicted(status) } = news else { return None };
    Some(Tidings { status: Some(status), ..Tidings::of(who, cell) })
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_is_set_off_by_its_own_status_and_not_when_that_only_lasts_longer() {
        let mut game = game(
            r#"map: ["        E"], cast: [(kind: Timmy, at: (0, 0))], relics: [Rain, Wages], define: (
                   statuses: [(name: Wet), (name: Cold)],
                   relics: [
                       (name: Rain, behaviours: [When(Every(1), On(Everyone(Heroes), [Afflict(Cold, 2), Afflict(Wet, 2)]))]),
                       (name: Wages, behaviours: [When(Gets(Heroes, Wet), Gold(1))]),
                   ],
               )"#,
        );
        game.step();
        game.step();
        assert_eq!(game.resource::<Progress>().gold, 1);
    }
}
