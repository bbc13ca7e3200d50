//! Playing a turn's news out in an order that can be followed: the steps, then the blows, then each fire.
//!
//! The board's components change at once. Only what is seen and heard of the turn waits for its moment.

use std::{collections::VecDeque, mem::discriminant};

use bevy::prelude::*;

use super::{BoardReset, Clock};
use crate::{
    board::{Cause, Fate, Hit, News},
    window::{input::Control, platform::keep_awake, state::FrameSet},
};

/// However long a chain is, a turn takes no more beats than this.
const MOST_BEATS: f32 = 5.0;
/// A kill holds the turn up by this part of a beat.
const PAUSE_FOR_A_KILL: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Happening>().init_resource::<Staging>();
    app.add_observer(|_: On<Control>, mut staging: ResMut<Staging>| staging.skip());
    let is_clicked = |mouse: Res<ButtonInput<MouseButton>>, touches: Res<Touches>| {
        mouse.just_pressed(MouseButton::Left) || touches.any_just_pressed()
    };
    let systems = (
        (|mut staging: ResMut<Staging>| *staging = default()).run_if(on_message::<BoardReset>),
        (|mut staging: ResMut<Staging>| staging.skip()).run_if(is_clicked),
        stage_the_news.run_if(on_message::<News>),
        (let_it_happen, keep_awake).run_if(|staging: Res<Staging>| staging.is_under_way()),
    );
    app.add_systems(Update, systems.chain().in_set(FrameSet::Derive));
}

/// A piece of news whose moment has come.
#[derive(Message, Clone, Copy)]
pub struct Happening(pub News);

/// The news that has yet to be seen. It counts as changed only when some of it comes or goes.
#[derive(Resource, Default)]
pub struct Staging {
    /// Each piece comes with the seconds that it has still to wait.
    waiting: VecDeque<(f32, News)>,
}

impl Staging {
    pub fn is_under_way(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Lists the hits that the board has already counted, but that have not been seen to land.
    pub fn unseen_hits(&self) -> impl Iterator<Item = Hit> {
        self.waiting.iter().filter_map(|&(_, news)| if let News::Hit(hit) = news { Some(hit) } else { None })
    }

    fn skip(&mut self) {
        for (wait, _) in &mut self.waiting {
            *wait = 0.0;
        }
    }
}

/// Only the latest turn is played out. Whatever is left of earlier ones happens at once.
fn stage_the_news(mut news: MessageReader<News>, clock: Res<Clock>, mut staging: ResMut<Staging>) {
    let news: Vec<_> = news.read().copied().collect();
    let ends = (0..news.len()).filter(|&place| matches!(news[place], News::TurnEnded { .. }));
    let (earlier, latest) = news.split_at(ends.rev().nth(1).map_or(0, |end| end + 1));
    staging.waiting.extend(earlier.iter().map(|&news| (0.0, news)));
    staging.skip();
    staging.waiting.extend(timed(latest, clock.stride(), clock.beat()));
}

/// Gives each piece of one turn's news its moment. A beat goes by whenever the harm has a new sort of cause.
fn timed(turn: &[News], stride: f32, beat: f32) -> Vec<(f32, News)> {
    let (mut beats, mut last_cause, mut has_killed) = (None::<f32>, None, false);
    let mut moments = Vec::new();
    for &news in turn {
        match news {
            News::Began | News::Placed(_) | News::Ordered(_) | News::Acted { .. } => {}
            News::Hit(hit) if last_cause.replace(hit.by).is_some_and(|last| !is_alike(last, hit.by)) => {
                let pause = if std::mem::take(&mut has_killed) { PAUSE_FOR_A_KILL } else { 0.0 };
                beats = beats.map(|beats| (beats + 1.0 + pause).min(MOST_BEATS));
            }
            News::TurnEnded { .. } if last_cause.is_some() => beats = beats.map(|beats| beats + 1.0),
            _ => {
                has_killed |= matches!(news, News::Gone { fate: Fate::Killed(_), .. });
                beats.get_or_insert(0.0);
            }
        }
        moments.push((beats.map_or(0.0, |beats| stride + beats * beat), news));
    }
    moments
}

/// All blows fall together, but each kind of hazard strikes by itself.
fn is_alike(one: Cause, other: Cause) -> bool {
    match one {
        Cause::Hazard(_) => one == other,
        _ => discriminant(&one) == discriminant(&other),
    }
}

fn let_it_happen(time: Res<Time>, mut staging: ResMut<Staging>, mut happenings: MessageWriter<Happening>) {
    let due = staging.waiting.partition_point(|&(wait, _)| wait <= 0.0);
    if due > 0 {
        happenings.write_batch(staging.waiting.drain(..due).map(|(_, news)| Happening(news)));
    }
    for (wait, _) in &mut staging.bypass_change_detection().waiting {
        *wait -= time.delta_secs();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::testing::TestWindow;

    /// On the first turn Timmy walks into a guard, who stands in a fire.
    const BRAWL: &str = r#"Board(map: ["    E"], hazards: [(kind: Fireball, at: (1, 0))],
        cast: [(kind: Timmy, at: (0, 0)), (kind: Borc, at: (1, 0), gait: Guard, health: 50, strength: 5)])"#;

    fn unseen(window: &TestWindow) -> (bool, bool) {
        let hits: Vec<_> = window.resource::<Staging>().unseen_hits().collect();
        let is_a_blow = |hit: &Hit| matches!(hit.by, Cause::Blow(_));
        (hits.iter().any(is_a_blow), !hits.iter().all(is_a_blow))
    }

    #[test]
    fn the_steps_come_first_then_the_blows_and_then_the_fire() {
        let mut window = TestWindow::playing(BRAWL);
        window.press("Period");
        let mut stages = vec![unseen(&window)];
        window.until("the turn's end", |window| {
            stages.push(unseen(window));
            !window.resource::<Staging>().is_under_way()
        });
        stages.dedup();
        assert_eq!(stages, [(true, true), (false, true), (false, false)]);
    }

    #[test]
    fn any_key_skips_the_rest_of_the_turn() {
        let mut window = TestWindow::playing(BRAWL);
        window.press("Period");
        assert!(window.resource::<Staging>().is_under_way());
        window.press("ArrowUp");
        assert!(!window.resource::<Staging>().is_under_way() && window.turn() == 1);
    }
}
