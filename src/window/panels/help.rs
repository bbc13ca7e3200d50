//! F1: the keys.

use bevy::prelude::{App, IntoScheduleConfigs, Res, State, in_state};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, Rect, vec2},
};

use super::{Coat, pen::Easel, prose};
use crate::{
    board::sighting,
    grid::Heading::*,
    pieces::Action,
    saucer::{
        Seat::*,
        Steer::{Down, Up},
    },
    window::{
        art::Ink,
        intent::Intent::{self, *},
        play::{Helm, Session},
        screen::{self, Screen},
    },
};

type Column = &'static [(&'static [Intent], &'static str)];

const ARROWS: &[Intent] = &[Nudge(West), Nudge(North), Nudge(South), Nudge(East)];
const PLACING: Column = &[
    (&[Pick(0), Pick(1), Pick(2)], "Pick a hazard"),
    (&[Cycle], "Pick the next"),
    (&[PutBack], "Put it back, or right click"),
    (ARROWS, "Aim, or point"),
    (&[Confirm], "Place it, or click"),
];
const LOOKING: Column =
    &[(&[Zoom(1), Zoom(-1)], "Zoom, or the wheel"), (&[Recentre], "Recentre; a right drag pans")];
const TIME: Column = &[
    (&[PlayPause], "Play and pause"),
    (&[Step], "Play one turn"),
    (&[Rewind], "Take back a hazard or turn"),
    (&[Speed], "Change speed"),
    (&[Restart], "Restart"),
    (&[TryOut], "Edit this level"),
];
const GAMBLING: Column = &[(&[Odds], "The odds of each place"), (&[NewDice], "Restart with new dice")];
const PUZZLING: Column = &[(&[Hint], "The next hint"), (&[Seek(0)], "To turn 0, keeping hazards")];
const HUNTING: Column = &[(&[Reveal], "See through the fog"), (&[Borrow], "Borrow hazards")];
const LEADING: Column = &[(&[TakeOver], "Lead the explorer, or stop")];
const ACTING: Column = &[
    (&[Act(Action::Forward), Act(Action::Left), Act(Action::Right)], "Step, turn left, turn right"),
    (&[Act(Action::Chop), Act(Action::Open), Act(Action::Blast)], "Chop, open, blast"),
];
const DUELLING: Column = &[(ARROWS, "Face that way, then step"), (&[PlayPause], "Wait a turn")];
const AFTERWARDS: Column =
    &[(&[Confirm], "Afterwards, watch it all"), (&[Restart], "Afterwards, swap seats")];
const REPLAYING: Column = &[
    (&[PlayPause], "Play and pause"),
    (&[Step, Rewind], "A turn on, or back"),
    (&[Seek(0)], "From the start"),
    (&[Restart], "Swap seats"),
];
const CHOOSING: Column = &[(ARROWS, "Choose, or point"), (&[Confirm], "Go, or click")];
const ANYWHERE: Column = &[(&[Back], "Go back"), (&[FullScreen], "Full screen")];
const FIRST_SHIP: Column = &[
    (&[Steer(First, Up), Steer(First, Down)], "Fly up and down"),
    (&[Fire(First)], "Fire ahead; a click aims"),
    (&[Nuke(First)], "Nuke every saucer"),
    (&[Start], "Pause, on one machine"),
    (&[Restart], "Rematch"),
];
const SECOND_SHIP: Column = &[
    (&[Steer(Second, Up), Steer(Second, Down)], "A second player flies"),
    (&[Fire(Second)], "... fires"),
    (&[Nuke(Second)], "... and nukes"),
    (&[Back], "Go back"),
    (&[Quit], "Quit"),
];
const DRAWING: Column = &[
    (&[Pick(0), Pick(1), Pick(2)], "Brush, line, rectangle"),
    (&[Pick(3), Pick(4), Pick(5)], "Fill, picker, select"),
    (&[Swatch(-1), Swatch(1)], "Change paint"),
    (ARROWS, "Move the cursor"),
    (&[Confirm], "Paint; begin or end a drag"),
    (&[SwitchPane], "Keys to the inspector, and back"),
    (&[Zoom(1), Zoom(-1)], "Zoom; a right drag pans"),
    (&[Delete], "Delete what is selected"),
];
const FILING: Column = &[
    (&[TryOut], "Play it, and come back"),
    (&[Save], "Save"),
    (&[Undo], "Undo"),
    (&[Redo], "Redo, or Ctrl+Shift+Z"),
    (&[Copy], "Copy the selected cells"),
    (&[Cut], "Cut them"),
    (&[Paste], "Paste at the cursor"),
    (&[Back], "Leave, keeping a draft"),
];
const EDITOR: &str = "Choose a paint on the left, and draw. Drag an actor out to let it start anywhere in a rectangle. \
                      With Select, click an actor to see its numbers on the right, or drag it to move it.";
const SETTINGS: &str = "Changes hold at once, and are kept. To change a key, choose its row and press the new one. \
                        Letters and signs go by their place on the keyboard, whatever its layout.";
const PUZZLE: &str = "Here no one rolls dice. Each steps to the cell ahead that burns least: straight on if it can, and else the upper. \
                      So fire steers as well as burns. Win with as few hazards as the par for three stars.";
const DUEL: &str = "The hero must bring the gold home in time, and sees only two cells around. The keeper sees all, and marks \
                    ground that burns a few turns later, but never the gold or home. Against a friend, the clock does not stop for this page.";
const REPLAY: &str = "This is the match that you have just played, as the keeper saw it.";
const LOBBY: &str = "To play over a network, one of you chooses Host and the other Join. The host's screen shows the \
                     address to type. Over the internet, the host's router must forward that UDP port.";
const SAUCER: &str = "Two ships share one score: 10 for a kill and 1 for each second. The game ends when a saucer \
                      touches either of you. Lead your shots, since the gun takes a while to reload.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, help.in_set(Coat::Help).run_if(in_state(screen::Help::Shown)));
}

fn help(mut easel: Easel, screen: Res<State<Screen>>, session: Res<Session>) {
    let (words, left, right): (_, &[Column], &[Column]) = match (screen.get(), &session.helm) {
        (Screen::Menu, _) => (prose::PREMISE, &[CHOOSING], &[ANYWHERE]),
        (Screen::Play, Helm::Duel(sighting::DuelSeat::Hero)) => {
            (DUEL, &[DUELLING, ACTING, LOOKING], &[AFTERWARDS, ANYWHERE])
        }
        (Screen::Play, Helm::Duel(_)) => (DUEL, &[PLACING, LOOKING], &[AFTERWARDS, ANYWHERE]),
        (Screen::Play, Helm::Replay(_)) => (REPLAY, &[REPLAYING], &[LOOKING, ANYWHERE]),
        (Screen::Play, _) if session.level.has_explorer() => {
            (prose::HUNT_PREMISE, &[PLACING, LEADING, ACTING, LOOKING], &[TIME, HUNTING, ANYWHERE])
        }
        (Screen::Play, _) if session.level.is_puzzle() => {
            (PUZZLE, &[PLACING, PUZZLING, LOOKING], &[TIME, ANYWHERE])
        }
        (Screen::Play, _) => (prose::PREMISE, &[PLACING, GAMBLING, LOOKING], &[TIME, ANYWHERE]),
        (Screen::Settings, _) => (SETTINGS, &[CHOOSING], &[ANYWHERE]),
        (Screen::Editor, _) => (EDITOR, &[DRAWING], &[FILING]),
        (Screen::Lobby, _) => (LOBBY, &[CHOOSING], &[ANYWHERE]),
        (Screen::Saucer, _) => (SAUCER, &[FIRST_SHIP], &[SECOND_SHIP]),
    };
    let columns = [left.concat(), right.concat()];
    let mut pen = easel.pen("help");
    let window = pen.window();
    pen.fill(window.expand(2.0), Color32::from(Ink::NIGHT).gamma_multiply(0.8));
    let size = vec2(480.0, 76.0 + 16.0 * columns[0].len().max(columns[1].len()) as f32);
    let room = pen.panel(Rect::from_center_size(window.center().round(), size), "How to play").shrink(6.0);
    let premise = prose::within(prose::coloured(words, Ink::BONE), room.width(), 3);
    let top = pen.write(room.min, Align2::LEFT_TOP, premise).bottom() + 8.0;
    for (left, column) in [room.left(), room.center().x + 8.0].into_iter().zip(columns) {
        for (row, (intents, meaning)) in column.iter().enumerate() {
            pen.legend([left, top + 16.0 * row as f32].into(), intents, meaning);
        }
    }
    if pen.sense(window, "anywhere").clicked() {
        pen.mean(Help);
    }
}
