//! A raid's waves in time: which moment is on the stage, and moving it.

use bevy::prelude::*;

use super::{EditedLevel, EditorFocus, Tools, tools::Selection};
use crate::{
    level::{AnyLevel, Raid, raid::Wave},
    pieces::craft::{FIELD, TICKS_A_SECOND},
    window::{
        input::{AddActions, Control, ScreenAction},
        session::SkyOnShow,
        state::{FrameSet, Screen, has_focus},
    },
};

/// A timeline is at least this long, and at most this long.
const LENGTHS: [u32; 2] = [30 * TICKS_A_SECOND, 300 * TICKS_A_SECOND];
/// Selecting a wave shows it once it has flown this many columns into view.
const COLUMNS_IN_VIEW: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    for focus in EditorFocus::EDITING {
        app.add_actions::<WaveAction, _>(has_focus(focus));
    }
    app.init_resource::<Playhead>().add_observer(carry_out);
    app.add_systems(OnEnter(Screen::Editor), |mut playhead: ResMut<Playhead>| playhead.shown = None);
    app.add_systems(Update, show_the_moment.in_set(FrameSet::Logic).run_if(in_state(Screen::Editor)));
}

#[derive(Resource)]
pub(super) struct Playhead {
    pub tick: u32,
    selected: Option<usize>,
    /// This is the revision of the level and the tick that are on the stage.
    shown: Option<(u64, u32)>,
}

impl Default for Playhead {
    fn default() -> Self {
        Self { tick: 7 * TICKS_A_SECOND, selected: None, shown: None }
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum WaveAction {
    ScrubTo(u32),
    ScrubBy(i32),
    Select(usize),
}

impl ScreenAction for WaveAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Earlier, Self::ScrubBy(-(TICKS_A_SECOND as i32))),
        (Control::Later, Self::ScrubBy(TICKS_A_SECOND as i32)),
    ];
}

/// Returns the ticks on which a wave's nearest and furthest saucers could come into view.
pub(super) fn comes_into_view(wave: &Wave) -> [u32; 2] {
    [wave.entry.min.x, wave.entry.max.x]
        .map(|x| wave.after + (x - FIELD.max.x).max(0) as u32 * u32::from(wave.pace.get()))
}

pub(super) fn length(raid: &Raid) -> u32 {
    let [least, most] = LENGTHS;
    let ends = raid.waves.iter().map(|wave| comes_into_view(wave)[1] + 2 * wave.every);
    (ends.max().unwrap_or(0) + 10 * TICKS_A_SECOND).clamp(least, most)
}

pub(super) fn selected(tools: &Tools) -> Option<usize> {
    if let Some(Selection::Entry("waves", nth)) = tools.selection { Some(nth) } else { None }
}

fn carry_out(
    action: On<WaveAction>,
    editor: Single<(&mut EditedLevel, &mut Tools)>,
    mut playhead: ResMut<Playhead>,
) {
    let (mut edited, mut tools) = editor.into_inner();
    match *action {
        WaveAction::ScrubTo(tick) => playhead.tick = tick,
        WaveAction::ScrubBy(ticks) => playhead.tick = playhead.tick.saturating_add_signed(ticks),
        WaveAction::Select(nth) => {
            let written_out = edited.written_out("waves");
            edited.edit(written_out);
            tools.selection = Some(Selection::Entry("waves", nth));
        }
    }
}

fn show_the_moment(
    editor: Single<(&EditedLevel, &Tools)>,
    mut playhead: ResMut<Playhead>,
    mut commands: Commands,
) {
    let (edited, tools) = *editor;
    let Some(AnyLevel::Saucer(raid)) = &edited.level else { return };
    if std::mem::replace(&mut playhead.selected, selected(tools)) != selected(tools)
        && let Some(wave) = selected(tools).and_then(|nth| raid.waves.get(nth))
    {
        playhead.tick = comes_into_view(wave)[0] + COLUMNS_IN_VIEW * u32::from(wave.pace.get());
    }
    playhead.tick = playhead.tick.min(length(raid));
    let wanted = Some((edited.revision, playhead.tick));
    if std::mem::replace(&mut playhead.shown, wanted) != wanted {
        commands.insert_resource(SkyOnShow::still(raid.clone(), playhead.tick));
    }
}
