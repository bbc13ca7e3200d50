//! The page of the runs that have ended, each of which can be read, watched and shared.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    DescentMode, OpenedDescent,
    gate::{Gate, enter_the_screen},
    pages::{ROW_HEIGHT, blank_page, list_and_pane, list_row},
    result::{result_of, try_number},
    standing::counted,
};
use crate::{
    grid::Heading,
    level_file::Shared,
    window::{
        art::Ink,
        input::{AddActions, Control},
        navigation::{AskToShare, Home, open_shared},
        notices::Notices,
        platform::{Stored, date_of},
        saves::{PastRun, RunEnd, RunHistory, RunSummary},
        sound::Cue,
        state::{Screen, has_focus},
        ui::{
            AddPanels, Canvas, Containers, ListAction, banner, footer, highlighted_list, passage, prose,
            text, wrap_round,
        },
    },
};

const LIST_WIDTH: f32 = 290.0;
/// Left and right move the highlight by this many runs.
const A_LEAF: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Descent), come_back.run_if(resource_exists::<LeftToWatch>));
    app.add_systems(
        OnEnter(DescentMode::History),
        |screen: Single<Entity, With<Gate>>, mut commands: Commands| {
            commands.entity(*screen).insert_if_new(HistoryPage::default());
        },
    );
    app.add_actions::<ListAction, _>(has_focus(DescentMode::History));
    app.add_observer(carry_out.run_if(in_state(DescentMode::History)));
    app.add_observer(share.run_if(in_state(DescentMode::History)));
    app.add_panels(DescentMode::History, history_panel);
}

#[derive(Component, Clone, Copy, Default)]
struct HistoryPage {
    /// A place among the descent's runs, from the newest.
    highlight: usize,
}

/// How the screen stood when the player left it to watch a run.
#[derive(Resource)]
pub(super) struct LeftToWatch(OpenedDescent, Gate, HistoryPage, Home);

fn come_back(left: Res<LeftToWatch>, mut commands: Commands) {
    let &LeftToWatch(ref opened, ref gate, page, home) = &*left;
    commands.insert_resource(home);
    let screen = enter_the_screen(opened.clone(), gate.clone(), None, &mut commands);
    commands.entity(screen).insert(page);
    commands.set_state(DescentMode::History);
}

fn carry_out(
    action: On<ListAction>,
    screen: Single<(&OpenedDescent, &Gate, &mut HistoryPage)>,
    history: Res<Stored<RunHistory>>,
    home: Res<Home>,
    mut commands: Commands,
) {
    let (opened, gate, mut page) = screen.into_inner();
    let runs: Vec<_> = history.runs_of(&opened.id).collect();
    let steps = match *action {
        ListAction::Move(Heading::North) => -1,
        ListAction::Move(Heading::South) => 1,
        ListAction::Move(Heading::West) => -A_LEAF,
        ListAction::Move(Heading::East) => A_LEAF,
        ListAction::Highlight(place) => return page.highlight = place,
        ListAction::Back => return commands.set_state(DescentMode::Gate),
        ListAction::Choose => {
            let code = runs.get(page.highlight).and_then(|past| past.summary.as_ref()?.replay.clone());
            return commands.queue(watch(code, LeftToWatch(opened.clone(), gate.clone(), *page, *home)));
        }
    };
    page.highlight = wrap_round(page.highlight, steps, runs.len());
    commands.trigger(Cue::Tick);
}

fn watch(code: Option<String>, left: LeftToWatch) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let Some(code) = code else {
            return world.resource_mut::<Notices>().tell("No replay was kept of this run.");
        };
        match Shared::from_code(&code).map_err(Into::into).and_then(|shared| open_shared(world, None, shared))
        {
            Ok(()) => {
                world.insert_resource(Home(Screen::Descent));
                world.insert_resource(left);
            }
            Err(error) => world.resource_mut::<Notices>().complain(error),
        }
    }
}

fn share(
    _: On<AskToShare>,
    screen: Single<(&OpenedDescent, &HistoryPage)>,
    history: Res<Stored<RunHistory>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (opened, page) = *screen;
    match history.runs_of(&opened.id).nth(page.highlight).and_then(|past| result_of(past, &history)) {
        Some(result) => commands.trigger(result),
        None => notices.tell("No score was kept of this run."),
    }
}

fn history_panel(
    mut canvas: Canvas,
    screen: Single<(&OpenedDescent, &HistoryPage)>,
    history: Res<Stored<RunHistory>>,
) {
    let (opened, page) = *screen;
    let runs: Vec<_> = history.runs_of(&opened.id).collect();
    let mut ui = blank_page(&mut canvas, "past runs");
    let [list, pane] = list_and_pane(&canvas.layout, ui.max_rect(), LIST_WIDTH);
    let best = runs.iter().filter_map(|past| Some(past.summary.as_ref()?.score)).max();
    let mut list =
        ui.inside(list).panel(&best.map_or("Your runs".into(), |best| format!("Your best score is {best}")));
    highlighted_list(&mut list, runs.len(), ROW_HEIGHT, page.highlight, |row, place| {
        let (mut face, ink) = list_row(row, place == page.highlight, ListAction::Highlight(place), None);
        face.add_space(3.0);
        draw_a_line_on(runs[place], &mut face, (place == page.highlight).then_some(ink));
    });
    if let Some(past) = runs.get(page.highlight) {
        let paragraphs = on_a_past_run(past, &history).into_iter().map(|(words, ink)| prose(&words, ink));
        let whole = paragraphs.reduce(|whole, next| whole.then(text("\n\n", Ink::BONE)).then(next));
        whole.into_iter().for_each(|whole| passage(&mut ui.inside(pane).panel(&date_of(past.day)), whole));
    }
    banner(&mut canvas, "Past runs");
    footer(
        &mut canvas,
        "Share a replay while you watch it.",
        &[(Control::Copy, "Result"), (Control::Confirm, "Watch")],
    );
}

/// Fills a row with a run's date, its end, its score and its party. With an ink, it is all in that one.
pub(super) fn draw_a_line_on(past: &PastRun, row: &mut Ui, only_ink: Option<Ink>) {
    let (end, ink) = match past.end {
        RunEnd::Won => ("Won", Ink::GLINT),
        RunEnd::Lost => ("Fell", Ink::PINK),
        RunEnd::GivenUp => ("Left", Ink::STEEL),
    };
    let (score, party) = match &past.summary {
        Some(summary) => (summary.score.to_string(), summary.party.join(" and ")),
        None => ("-".into(), format!("{} cleared", past.halls_cleared)),
    };
    for (width, words, ink) in
        [(66.0, date_of(past.day), Ink::STEEL), (28.0, end.into(), ink), (36.0, score, Ink::GOLD)]
    {
        row.column(width).rightward().add(text(words, only_ink.unwrap_or(ink)));
    }
    row.add(text(party, only_ink.unwrap_or(Ink::SILVER)));
}

fn on_a_past_run(past: &PastRun, history: &RunHistory) -> Vec<(String, Ink)> {
    let PastRun { start, last_hall, halls_cleared, kills, .. } = past;
    let occasion = match try_number(past, history) {
        Some(1) => "The day's run, at the try that counts.".into(),
        Some(number) => format!("The day's run, at try {number}."),
        None => format!("Rank {}, seed {}.", start.rank, start.seed),
    };
    let mut paragraphs =
        vec![(format!("{occasion} Halls cleared: {halls_cleared}. Slain: {kills}."), Ink::BRASS)];
    let Some(RunSummary { tale, deck, relics, .. }) = &past.summary else {
        paragraphs.push((format!("It ended in {last_hall}."), Ink::BONE));
        return paragraphs;
    };
    paragraphs.push((tale.clone(), Ink::BONE));
    for (title, names) in
        [("Deck", deck), ("Relics", relics)].into_iter().filter(|(_, names)| !names.is_empty())
    {
        paragraphs.push((format!("{title}: {}.", counted(names.iter().map(String::as_str))), Ink::SILVER));
    }
    paragraphs
}
