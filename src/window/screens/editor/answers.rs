//! A puzzle's answers, shown on the board one at a time, and taking its par from them.

use bevy::prelude::*;

use super::{EditedLevel, EditorFocus, Preview};
use crate::{
    level::AnyLevel,
    level_file::{Edit, PathStep},
    window::{
        input::{AddActions, Control, ScreenAction},
        playback::Playback,
        state::has_focus,
    },
};

pub(super) fn plugin(app: &mut App) {
    for focus in EditorFocus::EDITING {
        app.add_actions::<AnswerAction, _>(has_focus(focus));
    }
    app.add_observer(carry_out);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum AnswerAction {
    /// Shows the next answer, or none after the last.
    Next,
    SetPar,
}

impl ScreenAction for AnswerAction {
    const CONTROLS: &[(Control, Self)] =
        &[(Control::NextAnswer, Self::Next), (Control::SetPar, Self::SetPar)];
}

/// Returns the par that the solver found, unless the level says so already.
pub(super) fn par_to_offer(edited: &EditedLevel, preview: &Preview) -> Option<u32> {
    let Some(AnyLevel::Board(level)) = &edited.level else { return None };
    Some(preview.answers().first()?.len() as u32).filter(|&par| level.par != Some(par))
}

fn carry_out(
    action: On<AnswerAction>,
    editor: Single<(&mut EditedLevel, &mut Preview)>,
    mut commands: Commands,
) {
    let (mut edited, mut preview) = editor.into_inner();
    match (*action, &edited.level) {
        (AnswerAction::Next, Some(AnyLevel::Board(level))) if !preview.answers().is_empty() => {
            let next = preview.shown_answer.map_or(0, |shown| shown + 1);
            preview.shown_answer = (next < preview.answers().len()).then_some(next);
            commands.queue(
                Playback::still(level.clone()).with_script(preview.answer().iter().copied().collect()),
            );
        }
        (AnswerAction::Next, _) => {}
        (AnswerAction::SetPar, _) => {
            let par = par_to_offer(&edited, &preview);
            edited.edit(par.map(|par| Edit::Set(vec![PathStep::Field("par")], par.to_string())));
        }
    }
}
