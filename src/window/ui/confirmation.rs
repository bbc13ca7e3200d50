//! Asking the player whether they meant something that cannot be taken back.
//!
//! No slip that is repeated can say yes. The keys start on the other answer, and only Left, which flies no ship,
//! leaves it. A click counts only once the pointer has moved.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Pos2};

use super::{Canvas, Containers, Mood, UiLayer, button, button_row, prose};
use crate::{
    grid::Heading,
    window::{
        art::Ink,
        input::{AddActions, Control, ScreenAction},
        state::{FrameSet, Overlay, Screen},
    },
};

const WIDTH: f32 = 250.0;
/// The pointer has moved once it is this many points from where it was.
const LEAST_MOVE: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<ConfirmAction, _>(in_state(Overlay::Confirmation)).add_observer(carry_out);
    app.add_systems(Update, withdraw_on_another_screen.in_set(FrameSet::Derive));
    app.add_systems(
        EguiPrimaryContextPass,
        dialog.in_set(UiLayer::Help).run_if(in_state(Overlay::Confirmation)),
    );
}

/// A question. Queueing it puts it up.
pub struct Confirmation<C> {
    pub title: String,
    /// What would be lost.
    pub words: String,
    pub yes: &'static str,
    pub no: &'static str,
    /// This is carried out if the player says yes.
    pub command: C,
}

type BoxedCommand = Box<dyn FnOnce(&mut World) + Send + Sync>;

#[derive(Component)]
struct OpenConfirmation {
    question: Confirmation<Option<BoxedCommand>>,
    screen: Screen,
    is_on_yes: bool,
    /// Where the pointer was when the question came up, for as long as it stays there.
    resting_pointer: Option<Pos2>,
    is_drawn: bool,
}

impl<C: Command<Out = ()> + Sync> Command for Confirmation<C> {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Self { title, words, yes, no, command } = self;
        let command: BoxedCommand = Box::new(|world| command.apply(world));
        if let Ok(earlier) = world.query_filtered::<Entity, With<OpenConfirmation>>().single(world) {
            world.despawn(earlier);
        }
        let open = OpenConfirmation {
            question: Confirmation { title, words, yes, no, command: Some(command) },
            screen: **world.resource::<State<Screen>>(),
            is_on_yes: false,
            resting_pointer: None,
            is_drawn: false,
        };
        world.spawn((Name::new("Confirmation"), open, DespawnOnExit(Overlay::Confirmation)));
        NextState::set_if_neq(&mut world.resource_mut(), Overlay::Confirmation);
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum ConfirmAction {
    MoveToYes,
    MoveToNo,
    /// Gives the answer that has the keys.
    Answer,
    ClickYes,
    No,
}

impl ScreenAction for ConfirmAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::West), Self::MoveToYes),
        (Control::Arrow(Heading::East), Self::MoveToNo),
        (Control::Confirm, Self::Answer),
        (Control::Back, Self::No),
    ];
}

fn carry_out(action: On<ConfirmAction>, mut open: Single<&mut OpenConfirmation>, mut commands: Commands) {
    let is_yes = match *action {
        ConfirmAction::MoveToYes => return open.is_on_yes = true,
        ConfirmAction::MoveToNo => return open.is_on_yes = false,
        ConfirmAction::ClickYes if open.resting_pointer.is_some() => return,
        ConfirmAction::ClickYes => true,
        ConfirmAction::Answer => open.is_on_yes,
        ConfirmAction::No => false,
    };
    commands.set_state(Overlay::None);
    if let Some(command) = open.question.command.take().filter(|_| is_yes) {
        commands.queue(command);
    }
}

fn withdraw_on_another_screen(
    open: Single<&OpenConfirmation>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    if open.screen != **screen {
        commands.set_state(Overlay::None);
    }
}

fn dialog(mut canvas: Canvas, mut open: Single<&mut OpenConfirmation>) {
    let mut ui = canvas.modal("confirmation", 0.7);
    let pointer = ui.input(|input| input.pointer.latest_pos());
    if !std::mem::replace(&mut open.is_drawn, true) {
        open.resting_pointer = pointer;
    }
    open.resting_pointer.take_if(|rest| pointer.is_some_and(|now| now.distance(*rest) > LEAST_MOVE));
    let Confirmation { title, words, yes, no, .. } = &open.question;
    ui.dialog(WIDTH, title, |ui| {
        ui.add(prose(words, Ink::BONE));
        ui.add_space(8.0);
        let answers = [
            button(*yes, ConfirmAction::ClickYes).mood(Mood::lit_if(open.is_on_yes)),
            button(*no, ConfirmAction::No).mood(Mood::lit_if(!open.is_on_yes)),
        ];
        button_row(&mut ui.control_row(22.0), 6.0, answers);
    });
}
