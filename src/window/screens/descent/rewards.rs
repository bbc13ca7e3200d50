//! Choosing a reward between two halls. The hall that follows each is made while the player thinks.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Sense, Ui};

use super::{
    DescentMode,
    playing::Playing,
    stairs::{self, Arrival},
};
use crate::{
    descent::{Decision, Reward, Run, RunStage},
    grid::Heading,
    window::{
        art::{Ink, kind_sprite},
        hud::draw_card,
        input::{AddActions, Control, ScreenAction},
        platform::{BackgroundTask, Waker},
        saves::RunKeeper,
        sound::Cue,
        state::has_focus,
        ui::{AddPanels, Canvas, Containers, Kit, Painting, banner, footer, icon, keycap, text, wrap_round},
    },
};

const DIALOG_WIDTH: f32 = 500.0;
const OFFER_SIZE: egui::Vec2 = egui::vec2(150.0, 150.0);
const CARD_SIZE: egui::Vec2 = egui::vec2(94.0, 80.0);
const BETWEEN_OFFERS: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<RewardAction, _>(has_focus(DescentMode::Rewards)).add_observer(carry_out);
    app.add_systems(OnEnter(DescentMode::Rewards), lay_out_offers);
    app.add_panels(DescentMode::Rewards, rewards_panel);
}

#[derive(Component)]
pub(super) struct Offers {
    rewards: Vec<Reward>,
    /// For each reward, the work on the run that taking it leads to.
    sequels: Vec<BackgroundTask<Run>>,
    highlight: usize,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum RewardAction {
    Move(i32),
    Highlight(usize),
    Take,
    Leave,
}

impl ScreenAction for RewardAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::West), Self::Move(-1)),
        (Control::Arrow(Heading::East), Self::Move(1)),
        (Control::Card(0), Self::Highlight(0)),
        (Control::Card(1), Self::Highlight(1)),
        (Control::Card(2), Self::Highlight(2)),
        (Control::Confirm, Self::Take),
        (Control::Back, Self::Leave),
    ];
}

impl Offers {
    fn of(run: &Run, waker: &Waker) -> Self {
        let sequel = |&reward: &Reward| {
            let next = run.just_after(Decision::Take(reward)).expect("it is on offer");
            BackgroundTask::start(waker, stairs::HallJob::Next(next.into()))
        };
        let rewards = run.offers();
        Self { sequels: rewards.iter().map(sequel).collect(), rewards, highlight: 0 }
    }
}

/// Any earlier offers are replaced.
fn lay_out_offers(
    playing: Single<&Playing>,
    earlier: Query<Entity, With<Offers>>,
    waker: Res<Waker>,
    mut commands: Commands,
) {
    let Some(run) = playing.run() else { return };
    for entity in &earlier {
        commands.entity(entity).despawn();
    }
    commands.spawn((Name::new("Offers"), Offers::of(run, &waker), DespawnOnExit(DescentMode::Rewards)));
}

fn carry_out(
    action: On<RewardAction>,
    mut offers: Single<&mut Offers>,
    mut playing: Single<&mut Playing>,
    mut runs: RunKeeper,
    waker: Res<Waker>,
    mut commands: Commands,
) {
    let (highlight, count) = (offers.highlight, offers.rewards.len());
    match *action {
        RewardAction::Leave => commands.set_state(DescentMode::Gate),
        RewardAction::Move(steps) => offers.highlight = wrap_round(highlight, steps, count),
        RewardAction::Highlight(place) => offers.highlight = place.min(count - 1),
        RewardAction::Take => {
            let Playing::Run(kept) = &mut **playing else { return };
            let Ok(next) = kept.run.just_after(Decision::Take(offers.rewards[highlight])) else { return };
            if !runs.move_on(kept, next) {
                return;
            }
            commands.trigger(Cue::Pickup);
            if kept.run.stage() == RunStage::Rewards {
                **offers = Offers::of(&kept.run, &waker);
            } else {
                stairs::wait_for(offers.sequels.swap_remove(highlight), Arrival::NextHall, &mut commands);
            }
        }
    }
}

fn rewards_panel(mut canvas: Canvas, playing: Single<&Playing>, offers: Single<&Offers>) {
    let Some(run) = playing.run() else { return };
    let middle = canvas.layout.middle;
    let mut ui = canvas.region("rewards", middle);
    ui.fill(middle, Ink::NIGHT);
    let title = match (run.rewards_taken, run.rewards_earned()) {
        (_, 1) => "Take one".into(),
        (0, earned) => format!("Take one (1 of {earned})"),
        (taken, earned) => format!("The treasure buys another ({} of {earned})", taken + 1),
    };
    ui.dialog(DIALOG_WIDTH, &title, |ui| {
        let mut row = ui.row(OFFER_SIZE.y).with_gap(BETWEEN_OFFERS);
        let (count, room) = (offers.rewards.len() as f32, row.available_width() + BETWEEN_OFFERS);
        let pitch = (room / count).floor().min(OFFER_SIZE.x + BETWEEN_OFFERS);
        row.add_space(((room - pitch * count) / 2.0).floor());
        for (place, &reward) in offers.rewards.iter().enumerate() {
            draw_offer(
                &mut row.column(pitch - BETWEEN_OFFERS),
                run,
                reward,
                place,
                place == offers.highlight,
            );
        }
        ui.add_space(6.0);
        for line in standing(run) {
            ui.add(text(line, Ink::SILVER));
            ui.add_space(2.0);
        }
    });
    banner(&mut canvas, &format!("Hall {} of {} is cleared", run.depth + 1, run.descent.halls().count()));
    let advice = canvas.device.how_to_choose();
    footer(&mut canvas, advice, &[(Control::Confirm, "Take it")]);
}

fn draw_offer(row: &mut Ui, run: &Run, reward: Reward, place: usize, is_highlighted: bool) {
    let pieces = run.pieces();
    let rect = row.max_rect();
    let response = row.interact(rect, row.next_auto_id(), Sense::CLICK);
    row.plate(rect, Ink::MORTAR, Ink::STONE);
    if is_highlighted {
        row.outline(rect, 2.0, Ink::GOLD);
    }
    let title = match reward {
        Reward::Card(_) => "A new card",
        Reward::Upgrade { .. } => "A better card",
        Reward::Removal(_) => "A lighter deck",
        Reward::Rest(_) => "Rest",
        Reward::Training(..) => "Training",
        Reward::Vigour(..) => "Vigour",
    };
    let mut face = row.inside(rect.shrink(4.0)).downward().with_gap(3.0);
    let mut header = face.row(12.0);
    header.rightward().add(keycap(Control::Card(place)));
    header.middle().add(text(title, if is_highlighted { Ink::GOLD } else { Ink::BONE }));
    let picture = face.take_room(CARD_SIZE);
    match reward {
        Reward::Card(card) | Reward::Upgrade { to: card, .. } | Reward::Removal(card) => {
            draw_card(&mut face.inside(picture), &pieces[card], pieces, None, 1);
        }
        Reward::Rest(_) => {
            face.plate(picture, Ink::PANEL, Ink::NIGHT);
            icon("heart").scaled(7.0).paint(&face, picture.center(), Align2::CENTER_CENTER);
        }
        Reward::Training(hero, _) | Reward::Vigour(hero, _) => {
            face.plate(picture, Ink::PANEL, Ink::NIGHT);
            let gain = if matches!(reward, Reward::Training(..)) { "sword" } else { "heart" };
            icon(&kind_sprite(&pieces[hero])).scaled(4.0).paint(
                &face,
                picture.center(),
                Align2::CENTER_CENTER,
            );
            icon(gain).scaled(3.0).paint(&face, picture.shrink(3.0).right_bottom(), Align2::RIGHT_BOTTOM);
        }
    }
    if let Reward::Removal(_) = reward {
        face.dim(picture, 0.5);
        icon("cross").scaled(4.0).paint(&face, picture.center(), Align2::CENTER_CENTER);
    }
    face.add(text(reward.words(pieces), Ink::BONE).rows(4));
    if !is_highlighted && row.is_drawn_to(&response) {
        row.trigger(RewardAction::Highlight(place));
    }
    // The second click of a pair must not take the next reward unseen.
    if response.clicked() && !response.double_clicked() {
        row.trigger(RewardAction::Take);
    }
}

/// Tells what the choice depends on: the heroes, the deck, and the hall to come.
fn standing(run: &Run) -> Vec<String> {
    let heroes = run.party.iter().map(|hero| match &run.pieces()[hero.kind].name {
        name if hero.is_alive() => format!("{name} has {} of {} health.", hero.health, hero.full_health),
        name => format!("{name} has fallen."),
    });
    let next = run
        .descent
        .halls()
        .nth(run.depth + 1)
        .map(|(_, plan)| format!("Next: {}. {}", plan.name, plan.story));
    [heroes.collect::<Vec<_>>().join(" "), deck_in_words(run)].into_iter().chain(next).collect()
}

pub(super) fn deck_in_words(run: &Run) -> String {
    let mut copies = BTreeMap::<_, usize>::new();
    for &card in &run.deck {
        *copies.entry(run.pieces()[card].name.shown()).or_default() += 1;
    }
    let entry =
        |(name, count): (&str, usize)| if count > 1 { format!("{name} ×{count}") } else { name.into() };
    format!("Your deck: {}.", copies.into_iter().map(entry).collect::<Vec<_>>().join(", "))
}
