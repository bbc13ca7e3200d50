//! Slaying a hall's boss. The hall darkens as its pyre burns, gold rains down, and the news falls in.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32};

use super::{DescentMode, cheers::TurnPlayed, playing::Playing};
use crate::{
    board::tale::capitalised,
    descent::Hall,
    grid::Cell,
    level::Goal,
    window::{
        art::{Ink, lettering::VICTORY, noise::hash},
        platform::Stored,
        saves::Settings,
        session::Staging,
        state::FrameSet,
        ui::{AddPanels, Canvas, Painting, Stage, icon, text},
    },
};

/// The pyre is watched for this many seconds, before the words take as long to fall.
const SECONDS_AN_ACT: f32 = 1.0;
const COINS: i32 = 90;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin).add_systems(Update, age.in_set(FrameSet::Animate));
    app.add_panels(DescentMode::Hall, draw);
}

#[derive(Component)]
struct Triumph {
    words: String,
    /// The seconds since the last blow was seen to land.
    age: f32,
}

/// Returns the news of the boss's death, if that is how this hall was won.
pub(super) fn slain_boss(hall: &Hall) -> Option<String> {
    let Goal::Defeat(boss) = hall.level.goal else { return None };
    hall.is_won().then(|| capitalised(format!("{} is slain!", hall.level.pieces[boss].in_a_sentence(false))))
}

fn begin(
    _: On<TurnPlayed>,
    playing: Single<&Playing>,
    settings: Res<Stored<Settings>>,
    mut commands: Commands,
) {
    if let Some(words) = slain_boss(playing.hall()) {
        let age = if settings.reduced_motion { f32::INFINITY } else { 0.0 };
        commands.spawn((Name::new("Triumph"), Triumph { words, age }, DespawnOnExit(DescentMode::Hall)));
    }
}

fn age(time: Res<Time>, staging: Res<Staging>, mut triumph: Single<&mut Triumph>) {
    if !staging.is_under_way() {
        triumph.age += time.delta_secs();
    }
}

fn draw(mut canvas: Canvas, stage: Res<Stage>, triumph: Single<&Triumph>) {
    let mut ui = canvas.region("triumph", stage.rect);
    ui.set_clip_rect(stage.rect);
    let acts = triumph.age / SECONDS_AN_ACT;
    ui.dim(stage.rect, 0.6 * (acts - 0.5).clamp(0.0, 1.0));
    for coin in 0..COINS {
        let luck = |salt| (hash(Cell::new(coin, 0), salt) % 1000) as f32 / 1000.0;
        let fallen = (acts - 0.3 - luck(1)) * (0.9 + luck(2));
        if (0.0..1.0).contains(&fallen) {
            let place = stage.rect.lerp_inside([luck(0), fallen]).round();
            let ink = [Ink::GOLD, Ink::BONE, Ink::FLAME][coin as usize % 3];
            ui.fill(egui::Rect::from_min_size(place, egui::vec2(2.0, 3.0)), Color32::from(ink));
        }
    }
    if acts > 1.0 {
        let height = stage.rect.height() / 2.0 * (1.0 - EaseFunction::BounceOut.sample_clamped(acts - 1.0));
        let middle = stage.rect.center() - egui::vec2(0.0, height);
        icon(VICTORY).scaled(3.0).paint(&ui, middle, Align2::CENTER_BOTTOM);
        text(&triumph.words, Ink::GOLD).large().paint(&ui, middle + egui::vec2(0.0, 4.0), Align2::CENTER_TOP);
    }
}
