//! Setting the seat's recollection out on the window's board, turn by turn.

use bevy::prelude::*;

use crate::{
    board::{self, Order, tale::capitalised},
    net::duel::{Duel, DuelNews, Wish},
    window::{
        Frame,
        notice::Notices,
        play::{Helm, Outlook, Session, catch_up},
        screen::Screen,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, hear.in_set(Frame::Play).run_if(resource_exists::<Duel>));
}

fn hear(mut news: MessageReader<DuelNews>, mut notices: ResMut<Notices>, mut commands: Commands) {
    for news in news.read().cloned() {
        match news {
            DuelNews::Began => commands.queue(|world: &mut World| _ = begin(world)),
            DuelNews::Sighted(news) => commands.queue(|world: &mut World| _ = mirror(world, news)),
            DuelNews::Rebuked(why) => notices.tell(capitalised(why) + "."),
            DuelNews::Ended(_) => {}
        }
    }
}

fn begin(world: &mut World) -> Option<()> {
    let known = &world.get_resource::<Duel>()?.player.as_ref()?.recollection;
    Session::new(known.level.clone(), 0).steered_by(Helm::Duel(known.seat)).start(world);
    world.resource_mut::<NextState<Screen>>().set(Screen::Play);
    Some(())
}

fn mirror(world: &mut World, news: Vec<board::News>) -> Option<()> {
    let player = world.get_resource::<Duel>()?.player.as_ref()?;
    let (snapshot, seen, wishes) =
        (player.recollection.snapshot(), player.recollection.seen.clone(), player.wishes.clone());
    snapshot.set_out(world);
    world.write_message_batch(news);
    world.insert_resource(Outlook { seen, ..default() });
    catch_up(world);
    wishes.into_iter().for_each(|wish| _ = pencil_in(world, wish));
    Some(())
}

/// Shows a mark at once, though the host has yet to hear of it. Returns whether the rules allow it.
pub(super) fn pencil_in(world: &mut World, wish: Wish) -> bool {
    let Wish::Place(placement) = wish else { return true };
    // The host will tell of it, so this board must not.
    let told = std::mem::take(&mut *world.resource_mut::<Messages<board::News>>());
    let is_allowed = board::give(world, Order::Place(placement)).is_ok();
    *world.resource_mut() = told;
    is_allowed
}
