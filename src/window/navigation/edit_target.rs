//! What the editor can be opened on, and the way to it from a game.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{Home, Origin, after_asking};
use crate::{
    files,
    level::printable,
    level_file::{Document, LevelError, Library, PACK_FILE, Source, is_a_code, pack_above},
    window::{
        input::{AddActions, Control, ScreenAction},
        platform::Storage,
        state::{Screen, has_focus},
    },
};

/// A level that a new one starts as.
#[derive(Debug, PartialEq)]
pub struct Template {
    pub label: &'static str,
    pub file: &'static str,
    text: &'static str,
}

const CROSSING: Template = Template {
    label: "New level",
    file: "crossing.ron",
    text: include_str!("../../../assets/templates/crossing.ron"),
};
const PUZZLE: Template = Template {
    label: "New puzzle",
    file: "puzzle.ron",
    text: include_str!("../../../assets/templates/puzzle.ron"),
};
const HUNT: Template = Template {
    label: "New Bounty map",
    file: "hunt.in",
    text: include_str!("../../../assets/templates/hunt.in"),
};
const RAID: Template = Template {
    label: "New Saucer level",
    file: "raid.ron",
    text: include_str!("../../../assets/templates/raid.ron"),
};
const DESCENT: Template = Template {
    label: "New descent",
    file: "descent.ron",
    text: include_str!("../../../assets/templates/descent.ron"),
};
pub const TEMPLATES: [&Template; 5] = [&CROSSING, &PUZZLE, &HUNT, &RAID, &DESCENT];

pub(super) fn plugin(app: &mut App) {
    for screen in [Screen::Play, Screen::Replay, Screen::Lobby, Screen::Duel, Screen::Saucer] {
        app.add_actions::<EditThisLevel, _>(has_focus(screen));
    }
    app.add_observer(edit_this_level);
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditTarget {
    New(&'static Template),
    /// A built-in name, or a file, which need not be there yet.
    Existing(PathBuf),
    /// A level that is in no file, such as one from a code.
    Unfiled(Source),
}

/// Asks for the editor. If the level cannot be read, the screen stays as it is and shows why.
#[derive(Event)]
pub struct OpenEditor(pub EditTarget);

impl Default for EditTarget {
    fn default() -> Self {
        Self::New(&CROSSING)
    }
}

impl EditTarget {
    /// Lists the player's own levels, their packs' own files, and then the library's, each with a label.
    pub fn all_existing(library: &Library, storage: &Storage) -> Vec<(String, Self)> {
        let folder = storage.levels_folder();
        let mut own: Vec<_> = storage.own_levels().collect();
        let mut packs: Vec<_> =
            own.iter().filter_map(|file| Some(storage.own_pack_of(file)?.join(PACK_FILE))).collect();
        packs.dedup();
        own.extend(packs.into_iter().filter(|file| files::is_file(file)));
        let own = own
            .into_iter()
            .map(|file| (file.strip_prefix(&folder).unwrap_or(&file).to_string_lossy().into_owned(), file));
        let built_in = library.names().into_iter().map(|name| (name.clone(), name.into()));
        own.chain(built_in).map(|(label, name)| (printable(&label), Self::Existing(name))).collect()
    }

    pub fn document(&self, library: &Library) -> Result<Document, LevelError> {
        let name = match self {
            Self::New(template) => {
                return Ok(Document::new(Source::new(template.file, template.text.into()), None));
            }
            Self::Unfiled(source) => return Ok(unfiled(source)),
            Self::Existing(name) => name,
        };
        match library.file(name) {
            Some(file) if files::exists(&file) => match library.source(name) {
                // The file holds a code or a record, and not the level itself.
                Ok(source) if Path::new(source.path()) != file => Ok(unfiled(&source)),
                _ => Document::open(&file),
            },
            None if is_a_code(name) => Ok(unfiled(&library.source(name)?)),
            Some(file) => {
                let is_map = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"));
                let template = if is_map { HUNT } else { CROSSING };
                Ok(Document::new(
                    Source::new(&file.to_string_lossy(), template.text.into()).in_pack(pack_above(&file)),
                    Some(file),
                ))
            }
            None => Ok(Document::new(library.source(name)?, None)),
        }
    }
}

/// A draft is filed under its level's path, so a checksum of the text keeps apart two levels of the same name.
fn unfiled(source: &Source) -> Document {
    let mut checksum = flate2::Crc::new();
    checksum.update(source.text().as_bytes());
    let path = format!("{:08x}/{}", checksum.sum(), source.path());
    Document::new(source.clone().with_path(&path), None)
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct EditThisLevel;

impl ScreenAction for EditThisLevel {
    const CONTROLS: &[(Control, Self)] = &[(Control::TryOut, Self)];
}

/// It leads back from trying a level out, and from any other game to editing that game's level.
fn edit_this_level(_: On<EditThisLevel>, home: Res<Home>, origin: Res<Origin>, mut commands: Commands) {
    let target = match &*origin {
        _ if *home == Home(Screen::Editor) => return commands.set_state(Screen::Editor),
        Origin::Named(name) => EditTarget::Existing(name.clone()),
        Origin::Unfiled(source) => EditTarget::Unfiled(source.clone()),
        _ => return,
    };
    commands.queue(after_asking("Edit", |world: &mut World| world.trigger(OpenEditor(target))));
}
