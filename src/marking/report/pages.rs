//! The report's HTML. Whatever came from a student or a map passes through [`text`].

use super::{ReportedGame, ReportedMap, Student};
use crate::{
    level::printable,
    marking::{AgentOutcome, Score},
};

/// A folder whose index has this in it is a report, and may be written over.
pub const SIGNATURE: &str = r#"<meta name="generator" content="hollow tournament">"#;

fn text(words: &str) -> String {
    html_escape::encode_quoted_attribute(words).into()
}

fn page(title: &str, body: &str) -> String {
    let (title, style) = (text(&printable(title)), include_str!("style.css"));
    format!(
        r#"<!doctype html>
<html lang="en"><meta charset="utf-8">{SIGNATURE}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><style>{style}</style>
<h1>{title}</h1>
{body}
</html>
"#
    )
}

fn or_a_dash(number: Option<impl ToString>) -> String {
    number.map_or("–".into(), |number| number.to_string())
}

/// Counts a student's wins, and the moves that they took.
fn wins(student: &Student) -> (usize, usize) {
    let won = student.games.iter().flatten().filter(|game| game.score.outcome == AgentOutcome::Won);
    won.fold((0, 0), |(wins, moves), game| (wins + 1, moves + game.score.moves))
}

fn verdict(score: &Score) -> String {
    score.verdict().replace('-', " ")
}

pub fn class(students: &[Student], maps: &[ReportedMap]) -> String {
    let cell = |student: &Student, map: &ReportedMap, game: &Option<ReportedGame>| match game {
        None => r#"<td class="unplayed">not played"#.into(),
        Some(ReportedGame { score, .. }) => {
            let label =
                if score.outcome == AgentOutcome::Won { score.moves.to_string() } else { verdict(score) };
            let (class, reason, folder, stem) =
                (score.verdict(), text(&score.reason), &student.folder, &map.stem);
            format!(
                r#"<td class="{class}"><a href="{folder}/index.html#{stem}" title="{reason}">{label}</a>"#
            )
        }
    };
    let row = |student: &Student| {
        let (won, moves) = wins(student);
        let (folder, name) = (&student.folder, text(&printable(&student.entrant.name)));
        let cells: String =
            maps.iter().zip(&student.games).map(|(map, game)| cell(student, map, game)).collect();
        format!("<tr><th><a href=\"{folder}/index.html\">{name}</a><td>{won}<td>{moves}{cells}\n")
    };
    let games_on = |nth: usize| students.iter().filter_map(move |student| student.games[nth].as_ref());
    let across = |cell: &dyn Fn(usize) -> String| (0..maps.len()).map(cell).collect::<String>();
    let headings = across(&|nth| format!(r#"<th title="{}">{}"#, text(&maps[nth].map.name), maps[nth].stem));
    let winners = across(&|nth| {
        format!("<td>{}", games_on(nth).filter(|game| game.score.outcome == AgentOutcome::Won).count())
    });
    let explorer =
        across(&|nth| format!("<td>{}", or_a_dash(games_on(nth).find_map(|game| game.score.explorer_moves))));
    let rows: String = students.iter().map(row).collect();
    let body = format!(
        "<p>A win shows its moves, and a loss how it ended. Each leads to its game.
<table><thead><tr><th>Agent<th>Won<th>Moves in those{headings}
<tbody>{rows}<tfoot><tr><th>Agents who won<td><td>{winners}
<tr><th>The explorer's moves<td><td>{explorer}</table>"
    );
    page("Bounty marks", &body)
}

pub fn student(student: &Student, maps: &[ReportedMap]) -> String {
    let played = || maps.iter().zip(&student.games).filter_map(|(map, game)| Some((map, game.as_ref()?)));
    let (won, moves) = wins(student);
    let mut body = format!("<p>Won {won} of {} games, in {moves} moves.\n", played().count());
    if let Some(obstacle) = &student.entrant.obstacle {
        body += &format!("<p class=\"never-started\">The agent could not be started: {}\n", text(obstacle));
        return page(
            &student.entrant.name,
            &(body + &stream("The build's output", &student.entrant.build_log, true)),
        );
    }
    let row = |(map, ReportedGame { score, .. }): (&ReportedMap, &ReportedGame)| {
        let (stem, class, verdict, explorer) =
            (&map.stem, score.verdict(), verdict(score), or_a_dash(score.explorer_moves));
        format!(
            "<tr><th><a href=\"#{stem}\">{stem}</a><td class=\"{class}\">{verdict}<td>{}<td>{explorer}\n",
            score.moves
        )
    };
    body += "<table><thead><tr><th>Map<th>Ending<th>Moves<th>The explorer's\n<tbody>";
    body.extend(played().map(row));
    body += "</table>\n";
    body.extend(played().map(|(map, game)| section(map, game)));
    page(&student.entrant.name, &body)
}

fn section(map: &ReportedMap, ReportedGame { score, picture }: &ReportedGame) -> String {
    let at_move = |moves: Option<usize>| match moves {
        None => "no".into(),
        Some(0) => "from the start".into(),
        Some(moves) => format!("at move {moves}"),
    };
    let explorer = score
        .explorer_moves
        .map_or("the explorer does not win this map".into(), |moves| format!("the explorer wins in {moves}"));
    let mut facts = vec![
        ("Moves", format!("{}; {explorer}", score.moves)),
        ("Saw the prize", at_move(score.saw_prize)),
        ("Took it", at_move(score.took_prize)),
        ("Processor time", format!("{:.2} s", score.cpu_seconds)),
    ];
    if let Some((from, length)) = score.loop_from.zip(score.loop_length) {
        let round: String = score.actions[from..from + length].chars().take(60).collect();
        let more = if length > round.len() { "…" } else { "" };
        facts.insert(
            0,
            ("Stuck in a loop", format!("after move {from}, it repeats {round}{more} to the end")),
        );
    }
    if !score.reason.is_empty() {
        facts.insert(0, ("It", score.reason.clone()));
    }
    let facts: String = facts.iter().map(|(name, fact)| format!("<dt>{name}<dd>{}", text(fact))).collect();
    let Score { edition, watch_from, moves, .. } = score;
    let (stem, file, class, verdict) = (&map.stem, map.file(), score.verdict(), verdict(score));
    let limit = map.map.level.turns;
    let watch = format!(
        "hollow bounty -s -i {file} --edition {edition} -m {limit} --watch --from {watch_from} &lt; {stem}.actions"
    );
    let watch = if *moves > 0 {
        format!("<p>To watch it, run this in this folder:<pre>{watch}</pre>")
    } else {
        String::new()
    };
    let streams =
        stream("Errors", &score.stderr, score.failure.is_some()) + &stream("Output", &score.stdout, false);
    format!(
        "<section id=\"{stem}\"><h2>{stem} <span class=\"{class}\">{verdict}</span></h2>
<div class=\"game\">{picture}<div><dl>{facts}</dl>{watch}</div></div>{streams}</section>\n"
    )
}

fn stream(name: &str, written: &str, is_open: bool) -> String {
    let open = if is_open { " open" } else { "" };
    if written.is_empty() {
        String::new()
    } else {
        format!("<details{open}><summary>{name}</summary><pre>{}</pre></details>", text(written))
    }
}
