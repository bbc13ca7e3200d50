//! The teacher's page: a row for each student, and a column for each map.

use std::collections::{BTreeMap, BTreeSet};

use time::OffsetDateTime;

use super::{
    Dossier,
    folder::TEACHERS,
    html::{or_a_dash, page, text, verdict},
};
use crate::{
    level::printable,
    marking::{AgentOutcome, GameRecord, MarkingMap, class::Identity},
};

/// A cell is only this wide, so that twenty maps fit on a screen. The page spells these out.
const SHORT_VERDICTS: [(&str, &str); 6] = [
    ("died", "died"),
    ("out-of-moves", "moves"),
    ("out-of-time", "time"),
    ("crashed", "crash"),
    ("gave-up", "quit"),
    ("never-started", "none"),
];
/// Limits that few students had are listed with their names.
const FEW: usize = 5;

pub struct ClassGrid<'a> {
    maps: &'a [MarkingMap],
    rows: String,
    winners: Vec<usize>,
    explorer_moves: Vec<Option<u32>>,
    /// This has the times of the first game and the last.
    played: Option<(u64, u64)>,
    /// This has who played under each set of limits.
    limits: BTreeMap<String, BTreeSet<String>>,
}

impl<'a> ClassGrid<'a> {
    pub fn new(maps: &'a [MarkingMap]) -> Self {
        let (rows, played, limits) = Default::default();
        Self {
            maps,
            rows,
            winners: vec![0; maps.len()],
            explorer_moves: vec![None; maps.len()],
            played,
            limits,
        }
    }

    pub fn add(&mut self, dossier: &Dossier, subfolder: &str) {
        let name = text(&printable(Identity::of(dossier.name).full_name));
        let link = format!("{TEACHERS}/{subfolder}/index.html");
        let moves: usize = dossier.won().map(|(_, game)| game.score.moves).sum();
        self.rows += &format!(
            r#"<tr><th><a href="{link}" title="{}">{name}</a><td>{}<td>{}<td>{moves}"#,
            text(&dossier.record.command),
            dossier.points(),
            dossier.won().count()
        );
        match &dossier.record.obstacle {
            Some(why) => {
                let (columns, why) = (self.maps.len(), text(why));
                self.rows += &format!(
                    r#"<td class="never-started why" colspan="{columns}"><a href="{link}" title="{why}">{why}</a>"#
                );
            }
            None => self.rows.extend(dossier.games.iter().map(|(map, game)| cell(&link, map, game.as_ref()))),
        }
        self.rows += "\n";
        for (nth, game) in
            dossier.games.iter().enumerate().filter_map(|(nth, (_, game))| Some((nth, game.as_ref()?)))
        {
            self.winners[nth] += usize::from(game.score.outcome == AgentOutcome::Won);
            self.explorer_moves[nth] = game.score.explorer_moves;
            let (first, last) = self.played.unwrap_or((game.played_at, game.played_at));
            self.played = Some((first.min(game.played_at), last.max(game.played_at)));
            self.limits
                .entry(format!("{} moves, {}", game.most_moves, game.limits))
                .or_default()
                .insert(name.clone());
        }
    }

    pub fn page(&self) -> String {
        let across = |cell: &dyn Fn(usize) -> String| (0..self.maps.len()).map(cell).collect::<String>();
        let headings = across(&|nth| {
            let map = &self.maps[nth];
            format!(r#"<th class="map" title="{}"><span>{}</span>"#, text(&map.name()), map.stem)
        });
        let points = across(&|nth| format!("<td>{}", self.maps[nth].points));
        let public = across(&|nth| format!("<td>{}", if self.maps[nth].is_public { "yes" } else { "no" }));
        let winners = across(&|nth| format!("<td>{}", self.winners[nth]));
        let explorer = across(&|nth| format!("<td>{}", or_a_dash(self.explorer_moves[nth])));
        let key: String = SHORT_VERDICTS
            .map(|(verdict, short)| {
                format!(r#" <span class="{verdict}">{short}</span> {}."#, verdict.replace('-', " "))
            })
            .concat();
        let body = format!(
            r#"{}<p class="key">A win shows its moves, and a loss how it ended:{key} Each leads to its game.
<table class="grid"><thead><tr><th>Agent<th>Points<th>Won<th>Moves in those{headings}
<tbody>{}<tfoot><tr><th colspan="4">Points for a win{points}
<tr><th colspan="4">Shown to students{public}
<tr><th colspan="4">Agents who won{winners}
<tr><th colspan="4">The explorer's moves{explorer}</table>"#,
            self.circumstances(),
            self.rows
        );
        page("Bounty marks", &body)
    }

    /// Says when the games were played, and under which limits.
    fn circumstances(&self) -> String {
        let Some((first, last)) = self.played.map(|(first, last)| (date(first), date(last))) else {
            return String::new();
        };
        let when = if first == last { format!("at {first}") } else { format!("from {first} to {last}") };
        let limits = self.limits.iter().map(|(limits, students)| match students.len() {
            _ if self.limits.len() == 1 => text(limits),
            ..=FEW => {
                format!("{} for {}", text(limits), students.iter().cloned().collect::<Vec<_>>().join(", "))
            }
            count => format!("{} for {count} students", text(limits)),
        });
        format!("<p>Marked {when} UTC. A game's limits: {}.\n", limits.collect::<Vec<_>>().join("; "))
    }
}

fn cell(link: &str, map: &MarkingMap, game: Option<&GameRecord>) -> String {
    let Some(GameRecord { score, .. }) = game else {
        return r#"<td class="unplayed" title="not played">–"#.into();
    };
    let class = score.verdict();
    let short = SHORT_VERDICTS.iter().find(|(verdict, _)| *verdict == class);
    let label = short.map_or(score.moves.to_string(), |(_, short)| (*short).into());
    let title = if score.reason.is_empty() {
        verdict(score)
    } else {
        format!("{}: {}", verdict(score), text(&score.reason))
    };
    format!(r#"<td class="{class}"><a href="{link}#{}" title="{title}">{label}</a>"#, map.stem)
}

fn date(seconds: u64) -> String {
    let moment =
        OffsetDateTime::from_unix_timestamp(seconds.cast_signed()).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    format!("{} {:02}:{:02}", moment.date(), moment.hour(), moment.minute())
}
