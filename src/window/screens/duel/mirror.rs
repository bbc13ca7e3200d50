//! Keeping the window's board like the one that this seat knows, turn by turn.

use bevy::prelude::*;

use super::{DuelMode, signs::likely_way};
use crate::{
    board::{self, Chronicle, News, Order, Snapshot, sighting::DuelSeat, tale::capitalised},
    net::duel::{DuelNews, DuelOutcome, DuelSetup, MatchRecord, Player, Wish},
    pieces::Placement,
    window::{
        notices::Notices,
        playback::{self, Playback},
        session::{self, Fog, FogCover, Purpose},
        state::{FrameSet, Screen},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_the_duel.in_set(FrameSet::Logic));
}

fn follow_the_duel(
    mut news: MessageReader<DuelNews>,
    setup: Option<Res<DuelSetup>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    // The end of a duel that the player has just left is no news to the next one.
    for news in news.read().filter(|_| setup.is_some()).cloned() {
        match news {
            DuelNews::Began => commands.queue(begin),
            DuelNews::Sighted(news) => commands.queue(|world: &mut World| copy_the_known_board(world, news)),
            DuelNews::Trouble(why) => notices.tell(capitalised(why) + "."),
            DuelNews::Ended(result) => {
                if matches!(result.outcome, DuelOutcome::HeroWon | DuelOutcome::KeeperWon) {
                    commands.queue(lift_the_fog);
                }
                commands.queue(|world: &mut World| {
                    world.resource_mut::<NextState<DuelMode>>().set(DuelMode::Ended)
                });
            }
        }
    }
}

fn begin(world: &mut World) {
    playback::stop(world);
    let level = world.resource::<Player>().board.level.clone();
    session::show_game(
        world,
        Purpose::Still,
        &Snapshot::opening(&level, 0, &default()),
        Chronicle::opening(&level),
    );
    NextState::set_if_neq(&mut world.resource_mut::<NextState<Screen>>(), Screen::Duel);
}

/// Shows the true board as the match left it.
fn lift_the_fog(world: &mut World) {
    if let Some(record) = world.get_resource::<MatchRecord>()
        && let Ok(level) = record.level()
    {
        Playback::replay(record.on(level), record.turns).at_turn(record.turns).start(world);
    }
}

/// Sets the board out as the seat knows it, and tells the window's listeners what the seat saw happen.
fn copy_the_known_board(world: &mut World, news: Vec<News>) {
    let player = world.resource::<Player>();
    let snapshot = player.board.snapshot();
    let wishes = player.wishes.clone();
    // The keeper sees through the fog, and the hero has nothing under it to see.
    let (mode, cover) = match player.board.seat {
        DuelSeat::Hero => (DuelMode::Hero, FogCover::Thick),
        DuelSeat::Keeper => (DuelMode::Keeper, FogCover::Thin),
    };
    let plans = if mode == DuelMode::Keeper { likely_way(&player.board) } else { default() };
    world.insert_resource(Fog { seen: player.board.seen.clone(), cover });
    world.insert_resource(plans);
    NextState::set_if_neq(&mut world.resource_mut::<NextState<DuelMode>>(), mode);
    session::show_change(world, &snapshot, news);
    for wish in wishes {
        if let Wish::Place(placement) = wish {
            mark_at_once(world, placement);
        }
    }
}

/// Shows a mark before the host has heard of it. Returns whether the rules allow it.
pub(super) fn mark_at_once(world: &mut World, placement: Placement) -> bool {
    // The host will send the news of it, so this board must not write its own.
    let news = std::mem::take(&mut *world.resource_mut::<Messages<News>>());
    let is_allowed = board::give_in_advance(world, Order::Place(placement)).is_ok();
    *world.resource_mut() = news;
    is_allowed
}
