//! The level being edited, and all that is worked out from its text after each change.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Inspector, Job, Mark, Prompt, TEMPLATES, Tools, marks};
use crate::{
    analysis::appraisal::{Appraisal, appraise},
    grid::{Area, Cell},
    level::{AnyLevel, Document, Edit, Finding, Level, LevelError, Library, Outline, Source},
    pieces::craft::FIELD,
    store::Drafts,
    window::{
        Frame,
        errand::{Alarm, Errand},
        notice::{Notices, Trouble},
        play::{Purpose, Session},
        saucer::Showing,
        screen::{Home, Screen},
        watch::Watch,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::Editor),
        (|mut desk: ResMut<Desk>| desk.is_shown = false).after(crate::window::lobby::disperse),
    );
    app.add_systems(Update, show.in_set(Frame::Play).run_if(in_state(Screen::Editor)));
}

#[derive(Resource)]
pub struct Desk {
    pub document: Document,
    /// What its draft is filed under.
    pub(super) key: String,
    pub(super) has_fresh_edits: bool,
    pub prompt: Option<Prompt>,

    pub(super) outline: Option<Outline>,
    pub(super) rows: Vec<Vec<char>>,
    pub marks: Vec<Mark>,
    /// The last that could be made out, even if it has errors.
    pub level: Option<AnyLevel>,
    pub errors: Vec<Finding>,
    pub appraisal: Option<Appraisal>,
    pub appraiser: Errand<Appraisal>,
    is_shown: bool,
}

impl Desk {
    pub fn source(library: &Library, job: &Job) -> Result<Source, LevelError> {
        Ok(document(library, job)?.source().clone())
    }

    pub fn open(library: &Library, job: &Job) -> Result<Self, LevelError> {
        let document = document(library, job)?;
        Ok(Self {
            key: key(&document),
            document,
            has_fresh_edits: false,
            prompt: None,
            outline: None,
            rows: Vec::new(),
            marks: Vec::new(),
            level: None,
            errors: Vec::new(),
            appraisal: None,
            appraiser: default(),
            is_shown: false,
        })
    }

    pub fn sit_down(mut self, world: &mut World) {
        let (draft, mut notice) = Drafts::default().find(&self.key);
        if let Some(draft) = draft {
            self.document.resume(&draft.base, draft.text);
            notice =
                self.document.is_edited().then(|| "Your unsaved edits are back. Revert drops them.".into());
        }
        notice.into_iter().for_each(|line| world.resource_mut::<Notices>().tell(line));
        self.reread();
        Watch::set(world, self.document.file.as_deref());
        world.insert_resource(Tools::default());
        world.insert_resource(Inspector::default());
        world.insert_resource(Home(Screen::Editor));
        world.insert_resource(self);
        world.resource_mut::<NextState<Screen>>().set(Screen::Editor);
    }

    /// They are undone together and, with `merge`, along with the last. Returns whether anything changed.
    pub(super) fn edit(&mut self, edits: impl IntoIterator<Item = Edit>, merge: bool) -> bool {
        let changed = edits
            .into_iter()
            .fold(false, |changed, edit| self.document.apply(&edit, merge || changed) | changed);
        if changed {
            self.reread();
        }
        changed
    }

    pub(super) fn reread(&mut self) {
        let source = self.document.source();
        let (level, errors) = source.examine();
        (self.outline, self.rows, self.errors) = (Outline::of(source), source.rows(), errors);
        self.level = level.or(self.level.take());
        self.marks = marks::find(source, self.outline.as_ref(), self.level.as_ref());
        (self.has_fresh_edits, self.is_shown) = (true, false);
    }

    pub fn is_raid(&self) -> bool {
        matches!(self.level, Some(AnyLevel::Saucer(_)))
    }

    /// The cells that can be drawn on.
    pub fn area(&self) -> Area {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(1).max(1);
        let last = Cell::new(width as i32 - 1, self.rows.len().max(1) as i32 - 1);
        if self.is_raid() { FIELD } else { Area::between(Cell::new(0, 0), last) }
    }

    pub(super) fn symbol(&self, cell: Cell) -> Option<char> {
        self.rows.get(cell.y as usize)?.get(cell.x as usize).copied()
    }
}

pub(super) fn key(document: &Document) -> String {
    let file = document
        .file
        .as_ref()
        .and_then(|file| file.canonicalize().or_else(|_| std::path::absolute(file)).ok());
    file.map_or(format!("unsaved {}", document.source().path()), |file| file.to_string_lossy().into())
}

fn document(library: &Library, job: &Job) -> Result<Document, LevelError> {
    let name = match job {
        Job::New(nth) => {
            return Ok(Document::new(Source::new(TEMPLATES[*nth].file, TEMPLATES[*nth].text.into()), None));
        }
        Job::Existing(name) => name,
    };
    match library.file(name) {
        Some(file) if file.exists() => Document::open(&file),
        Some(file) => {
            let path = file.to_string_lossy();
            let is_map = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"));
            let template =
                TEMPLATES.iter().find(|it| it.file.ends_with(".in") == is_map).expect("there is one of each");
            Ok(Document::new(Source::new(&path, template.text.into()), Some(file)))
        }
        None => Ok(Document::new(library.source(name)?, None)),
    }
}

fn show(mut desk: ResMut<Desk>, alarm: Res<Alarm>, mut trouble: ResMut<Trouble>, mut commands: Commands) {
    if let Some(appraisal) = desk.appraiser.take() {
        desk.appraisal = Some(appraisal);
    }
    if std::mem::replace(&mut desk.is_shown, true) {
        return;
    }
    let source = desk.document.source().clone();
    // Without a map there is nothing to draw on, and only a text editor can help.
    trouble.0 = desk
        .errors
        .first()
        .filter(|_| desk.rows.is_empty() && !desk.is_raid())
        .map(|error| error.report.clone());
    let playable = desk.level.clone().filter(|_| desk.errors.is_empty());
    let appraiser =
        playable.map(|level| alarm.send(move |monitor, found| found(appraise(&source, &level, monitor))));
    (desk.appraisal, desk.appraiser) = (None, appraiser.unwrap_or_default());
    match desk.level.clone() {
        Some(AnyLevel::Board(level)) => {
            commands.queue(move |world: &mut World| {
                Session::for_show(posed(&level), Purpose::Still).start(world)
            });
        }
        Some(AnyLevel::Saucer(raid)) => commands.insert_resource(Showing::still(raid)),
        None => {}
    }
}

/// Without the hazards that the map does not allow, which have only their marks.
fn posed(level: &Level) -> Arc<Level> {
    let mut level = level.clone();
    level.hazards.retain(|hazard| hazard.check_site(&level.map).is_ok());
    Arc::new(level)
}
