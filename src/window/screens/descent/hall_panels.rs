//! The panels around a hall, but for the hand and the forecast.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Margin};

use super::{
    DescentMode, OpenedDescent,
    drawer::{Drawer, OpenDrawer},
    hall::{CardChoice, HallAction},
    hall_forecast::CardDifference,
    hall_layout::HallLayout,
    playing::Playing,
    standing::on_the_act,
    triumph::slain_boss,
    walking_out::WalkingOut,
};
use crate::{
    board::{Placer, effects::redraw, tale, triggers::passes},
    grid::Area,
    level::Goal,
    pieces::Catalogue,
    window::{
        art::{Ink, font, lettering::DEFEAT},
        camera::Lens,
        hud::{
            BoardLayout, TalePanel, Tip, VerdictFrame, add_title, hang_on_the_wall, heroes_panel,
            verdict_frame, walker_panel,
        },
        input::{Control, InputDevice},
        session::{Aim, Clock},
        state::has_focus,
        ui::{
            AddPanels, Canvas, Containers, Mood, Painting, UiLayer, button_row, footer, key_button, passage,
            prose, text,
        },
    },
};

/// The turn limit is told once no more than this many turns are left.
const LAST_TURNS: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    let is_over = |playing: Single<&Playing>| playing.hall().progress().outcome.is_some();
    let panels = (bar, heroes_panel, story, lesson, turn_buttons, verdict.run_if(is_over), hall_footer);
    app.add_panels(DescentMode::Hall, panels.chain());
    app.add_systems(
        EguiPrimaryContextPass,
        (Tip::draw, walker_panel).in_set(UiLayer::Tip).run_if(has_focus(DescentMode::Hall)),
    );
}

fn bar(mut canvas: Canvas, layout: Res<HallLayout>, playing: Single<&Playing>, clock: Res<Clock>) {
    let hall = playing.hall();
    let (level, progress) = (&hall.level, hall.progress());
    let mut ui = canvas.region("hall's bar", layout.bar);
    ui.fill(layout.bar, Ink::PANEL);
    ui.fill(layout.bar.with_min_y(layout.bar.bottom() - 1.0), Ink::WOOD);

    let goal = match level.goal {
        Goal::Defeat(_) => format!("{} turns left", level.turns - progress.turn),
        _ => "Reach the stairs".into(),
    };
    let (line, ink) = match (playing.run(), level.turns - progress.turn) {
        (_, left @ ..=LAST_TURNS) if progress.outcome.is_none() => {
            (format!("The torches go out in {left}!"), Ink::PINK)
        }
        (Some(run), _) => {
            (format!("Stop {} of {}. {goal}.", run.path.len(), run.descent.stop_count()), Ink::STEEL)
        }
        (None, _) if let Playing::Sample(_) = *playing => (format!("A sample. {goal}."), Ink::STEEL),
        (None, _) => (format!("A lesson. {goal}."), Ink::STEEL),
    };
    let spare = layout.heading.height() - 2.0 * font::SIZE;
    let mut heading = ui.inside(layout.heading.shrink2([6.0, (spare / 2.0).floor()].into()));
    let mut first_line = heading.row(font::SIZE).leftward();
    first_line.add(text(format!("Turn {}", progress.turn), Ink::BONE));
    first_line.rightward().add(text(&level.name, Ink::GOLD));
    heading.add(prose(&line, ink).rows(1));

    let mut buttons = ui.inside(layout.bar_buttons.shrink(2.0)).leftward().with_gap(2.0);
    buttons.add(key_button("Pile", OpenDrawer(Drawer::Pile)));
    buttons.add(key_button("Map", OpenDrawer(Drawer::Map)));
    buttons.add(key_button("Log", OpenDrawer(Drawer::Log)));
    buttons.add(key_button(format!("Speed ×{}", clock.speed()), HallAction::ChangeSpeed));
}

/// An act is announced before its first turn, and so is a hall's story unless the column tells that. Only an upright
/// window has room for the log.
fn story(
    mut panels: ParamSet<(TalePanel, Canvas)>,
    (layout, hall_layout): (Res<BoardLayout>, Res<HallLayout>),
    playing: Single<&Playing>,
    aim: Single<&Aim>,
    device: Res<InputDevice>,
) {
    let run = playing.run().filter(|run| run.hall.plays.is_empty());
    let words = run.map(|run| {
        let is_the_first = run.route.depths_of(run.stop().act).start == run.place().depth;
        let story = run.hall.level.story.clone().filter(|_| !hall_layout.has_a_column());
        is_the_first.then(|| on_the_act(run)).into_iter().chain(story).collect::<Vec<_>>().join(" ")
    });
    match run.zip(words) {
        Some((run, words)) if layout.tale.is_positive() => {
            panels.p0().show_passage(&run.act().name, prose(&words, Ink::BONE));
        }
        None if layout.tale.is_positive() => {
            panels.p0().show_log(&format!("{} anyone to see why they step as they do.", device.point_at()));
        }
        Some((_, words)) if aim.cell.is_none() && !words.is_empty() => {
            hang_on_the_wall(&panels.p1().region("story", layout.board), &words, Ink::BRASS, None);
        }
        _ => {}
    }
}

/// The lesson speaks, and marks the cell for the card that it wants.
fn lesson(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    screen: Single<(&OpenedDescent, &Playing)>,
    lens: Single<&Lens>,
) {
    let (opened, playing) = *screen;
    let Playing::Lesson(hall) = playing else { return };
    let (step, level) = (playing.lesson_step(opened), &hall.level);
    let words =
        step.map(|step| step.words.clone()).or(level.story.clone()).unwrap_or_else(|| tale::goal(level));
    let mut region = canvas.region("lesson", layout.strip);
    region.plate(layout.strip, Ink::PANEL, Ink::GOLD);
    passage(&mut region.padded(Margin::symmetric(6, 3)), prose(&words, Ink::BONE));
    if let Some(wanted) = step.and_then(|step| step.play) {
        let body = level.pieces[wanted.hazard].body(wanted.cell, &level.map);
        let inside = level.map.area().grown(-1);
        let cells = Area::between(inside.nearest(body.min), inside.nearest(body.max));
        let rect = lens.rect_of(cells, &canvas.layout);
        region.outline(rect.expand(2.0), 3.0, Ink::NIGHT);
        region.outline(rect.expand(1.0), 1.5, Ink::GLINT);
    }
}

fn turn_buttons(
    mut canvas: Canvas,
    layout: Res<HallLayout>,
    screen: Single<(&Playing, &CardChoice)>,
    aim: Single<&Aim>,
    placer: Placer,
) {
    let (playing, choice) = *screen;
    if playing.hall().progress().outcome.is_some() {
        return;
    }
    let (label, mood) = match (choice.play(**aim, &placer), choice.slot) {
        _ if choice.turns_ahead > 0 => ("End the turn", Mood::Disabled),
        (Some(_), _) => ("End the turn", Mood::Lit),
        (None, Some(_)) => ("End the turn", Mood::Disabled),
        (None, None) => ("Pass", Mood::Plain),
    };
    let end = key_button(label, HallAction::EndTurn).mood(mood);
    let take_back = match choice.turns_ahead {
        0 => key_button("Take back", HallAction::TakeBack).mood(Mood::enabled_if(choice.slot.is_some())),
        _ => key_button("Back to now", HallAction::TakeBack),
    };
    let mut room = canvas.region("turn's buttons", layout.turn_buttons).padded(2).with_gap(2.0);
    if room.available_width() > 2.0 * room.available_height() {
        return button_row(&mut room, 2.0, [take_back, end]);
    }
    button_row(&mut room.control_row(24.0), 0.0, [take_back]);
    button_row(&mut room, 0.0, [end]);
}

fn verdict(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    hall_layout: Res<HallLayout>,
    playing: Single<&Playing>,
) {
    let room = BoardLayout { hand: layout.hand.union(hall_layout.turn_buttons), ..*layout };
    let VerdictFrame { mut headline, mut words, mut left, mut right } = verdict_frame(&mut canvas, &room);
    let hall = playing.hall();
    if hall.is_won() {
        let words = slain_boss(hall).unwrap_or_else(|| "Hall cleared!".into());
        headline.middle().add(text(words, Ink::GLINT).large().rows(1));
    } else {
        add_title(&mut headline, DEFEAT);
    }
    let sentence = match *playing {
        Playing::Lesson(_) => "That is all there is to it. The real halls are below.",
        Playing::Sample(_) => "This was a sample, and nothing of it is kept.",
        Playing::Run(kept) => kept.run.records.last().map_or("", |record| &record.highlight),
    };
    words.add(prose(sentence, Ink::SILVER).rows(2));
    left.add(key_button("Leave", HallAction::Leave));
    right.add(key_button(onward_label(&playing), HallAction::EndTurn).mood(Mood::Lit));
}

fn onward_label(playing: &Playing) -> &'static str {
    match playing {
        Playing::Sample(_) => "Edit it",
        _ if playing.hall().is_won() => "Onward",
        _ => "Hear the tale",
    }
}

fn hall_footer(
    mut canvas: Canvas,
    screen: Single<(&OpenedDescent, &Playing, &CardChoice, Has<WalkingOut>)>,
    difference: Res<CardDifference>,
) {
    let (opened, playing, choice, is_walking_out) = *screen;
    let (hall, click) = (playing.hall(), canvas.device.click());
    let press = |label| canvas.press(Control::PlayPause, label);
    let advice = match playing.lesson_step(opened).map(|step| step.play) {
        _ if hall.progress().outcome.is_some() => format!("{} to go on.", press(onward_label(playing))),
        _ if is_walking_out => "No card can change anything now, so the heroes walk out.".into(),
        _ if choice.turns_ahead > 0 => "This is the board as it will be. Nothing has been played yet.".into(),
        Some(None) => format!("{} to let everyone take a step.", press("Pass")),
        Some(Some(wanted)) if choice.tried != Some(wanted) => {
            format!("{click} the {} card, and then the marked cell.", hall.level.pieces[wanted.hazard].name)
        }
        _ if let Some(words) = &difference.0 => words.clone(),
        _ if choice.slot.is_some() => {
            format!("{} a cell to see what the card would change.", canvas.device.point_at())
        }
        _ if hall.hand().is_empty() => format!("Your hand is empty. {} to go on.", press("Pass")),
        _ if does_passing_redraw(&hall.level.pieces) => "Pick a card, or pass and draw a fresh hand.".into(),
        _ => format!("Pick a card, or pass. {} a turn of the forecast to see it.", click),
    };
    footer(&mut canvas, &advice, playing.run().map(|_| (Control::Copy, "Share")).as_slice());
}

fn does_passing_redraw(pieces: &Catalogue) -> bool {
    let mut reactions = pieces.held.iter().flat_map(|&relic| &pieces[relic].conduct.reactions);
    reactions.any(|reaction| {
        *reaction.trigger.term == passes::TRIGGER.term
            && reaction.effects().iter().any(|effect| *effect.term == redraw::EFFECT.term)
    })
}
