//! A run as it is stored: the position, the offers and the pieces as they were resolved, all by name.
//!
//! Reading one plays no turn and draws no reward. So it goes on unchanged in a release that has other content,
//! another generator or other built-in pieces.

mod stage;
mod version_1;

use std::sync::Arc;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use stage::StoredStage;
pub use version_1::RunV1;

use super::{Hall, HallRecord, Hero, Party, Route, Run, RunStage, spelling::read_play, story::HallStory};
use crate::{
    board::{Chronicle, Position},
    level::{
        descent::{Descent, DescentTexts, RunStart},
        limits,
    },
    level_file::{PlayedHall, descent_of, with_resolved, write_all_resolved},
    pieces::{Catalogue, Hazard},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRun {
    start: RunStart,
    party: Vec<StoredHero>,
    deck: Vec<String>,
    relics: Vec<String>,
    gold: u32,
    route: Route,
    path: Vec<usize>,
    stage: StoredStage,
    hall: PlayedHall,
    position: Position,
    chronicle: Chronicle,
    story: HallStory,
    is_vetted: bool,
    records: Vec<HallRecord>,
    played: Vec<PlayedHall>,
    /// The descent's file as it was when the run began.
    descent: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pack: Option<String>,
    /// The built-in descent as it was then, if the run's is `like` that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    pieces: String,
}

#[derive(Serialize, Deserialize)]
struct StoredHero {
    kind: String,
    health: i32,
    full_health: i32,
    strength: i32,
}

impl From<Run> for StoredRun {
    fn from(run: Run) -> Self {
        let pieces = &run.descent.pieces;
        let hero = |&Hero { kind, health, full_health, strength }| StoredHero {
            kind: pieces[kind].name.written().to_owned(),
            health,
            full_health,
            strength,
        };
        let DescentTexts { own: descent, pack, model } = run.descent.texts.clone();
        Self {
            start: run.start,
            party: run.party.heroes.iter().map(hero).collect(),
            deck: run.party.deck.iter().map(|&card| pieces[card].name.written().to_owned()).collect(),
            relics: run.party.relics.iter().map(|&relic| pieces[relic].name.written().to_owned()).collect(),
            gold: run.party.gold,
            route: run.route,
            path: run.path,
            stage: StoredStage::of(&run.stage, pieces),
            hall: run.hall.as_played(),
            position: Position::of(&run.hall.now),
            chronicle: run.hall.chronicle,
            story: run.hall.story,
            is_vetted: run.is_vetted,
            records: run.records,
            played: run.played,
            descent,
            pack,
            model,
            pieces: write_all_resolved(pieces),
        }
    }
}

/// Whatever would keep the run from being played on is found here, so that the file counts as damaged.
impl TryFrom<StoredRun> for Run {
    type Error = anyhow::Error;

    fn try_from(stored: StoredRun) -> anyhow::Result<Self> {
        let mut descent =
            descent_of(DescentTexts { own: stored.descent, pack: stored.pack, model: stored.model })?;
        let pieces = with_resolved(&descent.pieces, &stored.pieces)?;
        if pieces != *descent.pieces {
            Arc::make_mut(&mut descent).pieces = pieces.into();
        }
        let pieces = &descent.pieces;
        let opening = Hall::open(&descent, &stored.hall.text, &stored.hall.wounds)?;
        let hall = Hall {
            plays: stored.hall.plays.iter().map(|play| read_play(play, pieces)).collect::<Result<_, _>>()?,
            now: stored.position.in_level(&opening.level, opening.now.level().seed)?,
            chronicle: stored.chronicle,
            story: stored.story,
            ..opening
        };
        let relics = stored.relics.iter().map(|name| pieces.relic(name));
        let party = Party {
            heroes: read_heroes(stored.party, &descent)?,
            deck: read_deck(&stored.deck, pieces)?,
            relics: relics.collect::<Option<_>>().context("there is no such relic")?,
            gold: stored.gold,
        };
        let stage = stored.stage.read(pieces).context("a reward is wrong")?;
        let StoredRun { start, route, path, is_vetted, records, played, .. } = stored;
        let run = Self { descent, start, party, route, path, hall, stage, is_vetted, records, played };
        check(&run)?;
        Ok(run)
    }
}

fn read_heroes(party: Vec<StoredHero>, descent: &Descent) -> anyhow::Result<Vec<Hero>> {
    let hero = |StoredHero { kind, health, full_health, strength }| {
        let kind = descent
            .pieces
            .kind(&kind)
            .map(|kind| kind.id)
            .filter(|&kind| descent.heroes.iter().any(|hero| hero.kind == kind));
        let is_sound = (0..=full_health).contains(&health)
            && [full_health, strength].iter().all(|number| (0..=limits::NUMBER as i32).contains(number));
        kind.filter(|_| is_sound).map(|kind| Hero { kind, health, full_health, strength })
    };
    party.into_iter().map(hero).collect::<Option<_>>().context("a hero is wrong")
}

fn read_deck(deck: &[String], pieces: &Catalogue) -> anyhow::Result<Vec<Hazard>> {
    deck.iter().map(|name| Ok(pieces.hazard(name).context("there is no such card")?.id)).collect()
}

/// Checks that the parts of a run fit each other.
fn check(run: &Run) -> anyhow::Result<()> {
    let Party { heroes, deck, gold, .. } = &run.party;
    run.start.party_in(&run.descent)?;
    ensure!(run.route.fits(&run.descent), "its route is not one of its descent's");
    let has_each_lane = run.path.iter().zip(&run.route.0).all(|(&lane, row)| lane < row.len());
    ensure!((1..=run.route.0.len()).contains(&run.path.len()) && has_each_lane, "there is no such stop");
    ensure!(
        heroes.len() <= limits::PARTY && deck.len() <= limits::LIST && *gold <= limits::NUMBER,
        "it is too large"
    );
    let (is_over, exits) = (run.hall.progress().outcome.is_some(), run.exits().len());
    let fits_its_hall = match run.stage {
        RunStage::InAHall => !is_over && run.stop().kind.is_a_hall(),
        RunStage::Choosing { .. } => run.hall.is_won() && exits > 0,
        RunStage::AtAFork => run.hall.is_won() && exits > 1,
        RunStage::Won => run.hall.is_won() && exits == 0,
        RunStage::Lost => is_over && !run.hall.is_won(),
    };
    ensure!(fits_its_hall, "its stage is wrong");
    // A hero who falls in a hall is struck off the party only when that hall ends.
    let living = run.party.living().count();
    let is_whole =
        if run.is_in_a_hall() { living == run.hall.healths().len() } else { living > 0 || run.is_over() };
    ensure!(is_whole, "a hero is missing");
    Ok(())
}
