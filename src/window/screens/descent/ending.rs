//! The page that tells the story of a run that is over.

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};

use super::{
    DescentMode,
    pages::blank_page,
    playing::Playing,
    result::try_number,
    standing::{counted, deck_in_words},
};
use crate::{
    descent::{HallRecord, Run, story},
    level::descent::HeroPlan,
    window::{
        art::{
            Ink, font,
            lettering::{DEFEAT, VICTORY},
        },
        input::{AddActions, Control, ScreenAction},
        platform::Stored,
        saves::{KeptRun, RunHistory},
        state::has_focus,
        ui::{
            AddPanels, Canvas, Containers, Cutting, banner, footer, icon, passage, prose, scrolling_rows,
            text,
        },
    },
};

const TALE_WIDTH: f32 = 280.0;
/// Each hall has a line for its numbers, and two for its highlight.
const ROW_HEIGHT: f32 = 3.0 * font::SIZE;

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<CloseEnding, _>(has_focus(DescentMode::Ending));
    app.add_observer(|_: On<CloseEnding>, mut commands: Commands| commands.set_state(DescentMode::Gate));
    app.add_panels(DescentMode::Ending, ending_panel);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct CloseEnding;

impl ScreenAction for CloseEnding {
    const CONTROLS: &[(Control, Self)] = &[(Control::Confirm, Self), (Control::Back, Self)];
}

fn ending_panel(mut canvas: Canvas, playing: Single<&Playing>, history: Res<Stored<RunHistory>>) {
    let Playing::Run(kept) = *playing else { return };
    let (run, mut ui) = (&kept.run, blank_page(&mut canvas, "ending"));
    let mut halls = ui.max_rect();
    let tale = if canvas.layout.is_upright {
        halls.cut_top((0.55 * halls.height()).round())
    } else {
        halls.cut_left(TALE_WIDTH)
    };

    let mut page = ui.inside(tale).panel("The tale of this run").with_gap(3.0);
    let mut heading = page.row(2.0 * font::SIZE + 4.0);
    heading.add(icon(if run.is_won() { VICTORY } else { DEFEAT }));
    heading.leftward().add(text(run.score().to_string(), Ink::GOLD).large());
    let paragraphs = [
        (what_it_has_won(kept, &history), Ink::GLINT),
        (story::whole_tale(run), Ink::BONE),
        (on_the_score(run), Ink::BRASS),
        (deck_in_words(run), Ink::SILVER),
        (on_the_relics(run), Ink::SILVER),
    ];
    let paragraphs =
        paragraphs.iter().filter(|(words, _)| !words.is_empty()).map(|(words, ink)| prose(words, *ink));
    let whole = paragraphs.reduce(|whole, next| whole.then(text("\n\n", Ink::BONE)).then(next));
    whole.into_iter().for_each(|whole| passage(&mut page, whole));

    // The last hall is first, so that it is never scrolled out of sight.
    let mut table = ui.inside(halls).panel("Hall by hall, from the last");
    let records: Vec<_> = run.records.iter().rev().collect();
    scrolling_rows(&mut table, ScrollArea::vertical(), records.len(), ROW_HEIGHT, |row, nth| {
        draw_a_hall(&mut row.padded(0), records[nth]);
    });
    banner(&mut canvas, &run.descent.name);
    let advice = match history.end_of(kept).and_then(|past| try_number(past, &history)) {
        Some(1) => "This was your first try today, and it counts.".into(),
        Some(number) => format!("This was try {number}. Only the first counts."),
        None => format!("Rank {}, seed {}.", run.start.rank, run.start.seed),
    };
    footer(&mut canvas, &advice, &[(Control::Copy, "Share"), (Control::Confirm, "To the gate")]);
}

fn draw_a_hall(
    lines: &mut Ui,
    HallRecord { name, is_won, turns, kills, health, highlight, .. }: &HallRecord,
) {
    let mut first = lines.row(font::SIZE);
    first.add(text(name, if *is_won { Ink::GOLD } else { Ink::PINK }));
    first.leftward().add(text(format!("{turns} turns, {kills} slain, {health} health  "), Ink::STEEL));
    lines.add(prose(highlight, Ink::SILVER).rows(2));
}

fn on_the_relics(run: &Run) -> String {
    let names = counted(run.party.relics.iter().map(|&relic| run.pieces()[relic].name.shown()));
    if names.is_empty() { names } else { format!("Your relics: {names}.") }
}

fn on_the_score(run: &Run) -> String {
    let parts: Vec<_> =
        run.score_in_parts().iter().map(|(what, points)| format!("{points} for {what}")).collect();
    if parts.is_empty() { String::new() } else { format!("Score: {}.", parts.join(", ")) }
}

/// Tells of a friend's score, of the heroes that this run is the first to earn, and of the next rank.
fn what_it_has_won(KeptRun { run, descent, .. }: &KeptRun, history: &RunHistory) -> String {
    let (score, ledger) = (run.score(), run.ledger());
    let friend = run.start.score_to_beat.map(|theirs| match score.checked_sub(theirs) {
        Some(0) => "You have just matched your friend.".into(),
        Some(lead) => format!("You have beaten your friend by {lead}!"),
        None => format!("Your friend is still {} ahead.", theirs - score),
    });
    let is_newly_earned = |hero: &&HeroPlan| {
        hero.unlock.as_ref().is_some_and(|unlock| {
            let runs_that_earn =
                history.deeds_in(descent, unlock.deed).filter(|&count| count >= unlock.needs);
            ledger.deeds(unlock.deed) >= unlock.needs && runs_that_earn.count() == 1
        })
    };
    let heroes = run.descent.heroes.iter().filter(is_newly_earned);
    let heroes = heroes.map(|hero| format!("You have earned {}!", run.pieces()[hero.kind].name));
    let rank = run.is_won().then(|| match run.descent.ranks.get(run.start.rank - 1) {
        Some(next) => format!("Rank {} is open. {}", run.start.rank + 1, next.words),
        None => "There is no harder way down than this.".into(),
    });
    friend.into_iter().chain(heroes).chain(rank).collect::<Vec<_>>().join(" ")
}
