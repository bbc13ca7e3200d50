//! One student's page, as the teacher sees it or as it is handed back.

use super::{
    Dossier,
    html::{or_a_dash, page as html_page, text, verdict},
    picture, points_for, public_name,
};
use crate::marking::{GameRecord, MarkingMap, Score, class::Identity, score::Failure, trail::Trail};

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Teacher,
    Student,
}

impl Reader {
    pub fn may_see(self, map: &MarkingMap) -> bool {
        self == Self::Teacher || map.is_public
    }

    /// An agent can spell out a map in its moves, its output or its last words, but not if it never connected.
    pub fn may_read(self, map: &MarkingMap, score: &Score) -> bool {
        self.may_see(map) || score.failure == Some(Failure::NeverStarted)
    }

    fn name_for(self, nth: usize, map: &MarkingMap) -> String {
        if self == Self::Teacher { map.stem.clone() } else { public_name(nth, map) }
    }
}

pub fn page(dossier: &Dossier, reader: Reader) -> String {
    let record = &dossier.record;
    let class = if record.obstacle.is_some() { r#" class="never-started""# } else { "" };
    let mut body = format!("<p{class}>{}\n<dl>", text(&dossier.summary()));
    let commands =
        record.builds.iter().map(|build| ("Built with", build)).chain([("Run as", &record.command)]);
    for (name, command) in commands.filter(|(_, command)| !command.is_empty()) {
        body += &format!("<dt>{name}<dd><code>{}</code>", text(command));
    }
    if let Some((_, game)) = dossier.played().next().filter(|_| record.obstacle.is_none()) {
        body += &format!("<dt>Limits<dd>{}", text(&game.limits));
    }
    body += "</dl>\n";
    body += &stream("The build's output", &record.build_log, true);
    if record.obstacle.is_none() && dossier.played().next().is_some() {
        let games = || {
            let games = dossier.games.iter().enumerate();
            games.filter_map(|(nth, (map, game))| Some((reader.name_for(nth, map), *map, game.as_ref()?)))
        };
        body += "<table><thead><tr><th>Map<th>Ending<th>Points<th>Moves<th>The explorer's\n<tbody>";
        body.extend(games().map(|(name, map, game)| row(&name, map, game, reader)));
        body += "</table>\n";
        body.extend(games().map(|(name, map, game)| section(&name, map, game, reader)));
    }
    html_page(Identity::of(dossier.name).full_name, &body)
}

fn row(name: &str, map: &MarkingMap, game: &GameRecord, reader: Reader) -> String {
    let score = &game.score;
    let (heading, moves, explorer) = match reader.may_see(map) {
        true => (format!(r##"<a href="#{name}">{name}</a>"##), Some(score.moves), score.explorer_moves),
        false => (name.into(), None, None),
    };
    format!(
        "<tr><th>{heading}<td class=\"{}\">{}<td>{} of {}<td>{}<td>{}\n",
        score.verdict(),
        verdict(score),
        points_for(map, game),
        map.points,
        or_a_dash(moves),
        or_a_dash(explorer)
    )
}

fn section(name: &str, map: &MarkingMap, game: &GameRecord, reader: Reader) -> String {
    let score = &game.score;
    let about_the_game = if reader.may_see(map) {
        let picture = picture::draw(&map.level, &Trail::retrace(map, &score.actions), score.loop_from);
        format!(
            r#"<div class="game">{picture}<div><dl>{}</dl>{}</div></div>"#,
            facts(score),
            how_to_watch(map, game)
        )
    } else if reader.may_read(map, score) {
        format!("<p>It {}", text(&score.reason))
    } else {
        return String::new();
    };
    let streams =
        stream("Errors", &score.stderr, score.failure.is_some()) + &stream("Output", &score.stdout, false);
    format!(
        "<section id=\"{name}\"><h2>{name} <span class=\"{}\">{}</span></h2>\n{about_the_game}{streams}</section>\n",
        score.verdict(),
        verdict(score)
    )
}

fn facts(score: &Score) -> String {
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
    facts.iter().map(|(name, fact)| format!("<dt>{name}<dd>{}", text(fact))).collect()
}

fn how_to_watch(map: &MarkingMap, game: &GameRecord) -> String {
    let (MarkingMap { stem, extension, .. }, Score { edition, watch_from, moves, .. }) = (map, &game.score);
    if *moves == 0 {
        return String::new();
    }
    let output = if game.notes.is_empty() { String::new() } else { format!(" --output {stem}.output.json") };
    format!(
        "<p>To watch it, run this in this folder:<pre>hollow bounty -s -i {stem}.{extension} --edition {edition} -m {} \
         --actions {stem}.actions{output} --watch --from {watch_from}</pre>",
        game.most_moves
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
