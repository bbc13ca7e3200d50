//! The level's pack: giving it one of the level's pieces, and making a zip of it to give away.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use bevy::prelude::*;

use super::{
    EditedLevel, own_pieces,
    prompt::{PromptKind, ShowPrompt},
    row::quoted,
    tools::Selection,
};
use crate::{
    files,
    level::printable,
    level_file::{Document, Edit, PACK_FILE, Pack, PackFile, PathStep, write_zip},
    window::{
        notices::Notices,
        platform::{Download, Storage},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask_for_details);
}

/// Asks the maker about the pack that is to be exported, so long as the level is saved.
#[derive(Event)]
pub(super) struct AskForPackDetails;

/// What the maker is asked about a pack. One that is left empty is left out.
#[derive(Clone, Default)]
pub(super) struct PackDetails {
    pub name: String,
    pub author: String,
    pub story: String,
    pub closing: String,
}

impl PackDetails {
    /// Returns what the level's `pack.ron` says, or else a name to start from.
    fn of(document: &Document, title: &str, storage: &Storage) -> Self {
        let folder = pack_folder(document, storage);
        let usual_name = folder
            .as_deref()
            .and_then(Path::file_name)
            .map_or(title.into(), |name| name.to_string_lossy().into());
        let Some(manifest) = document.source().pack().map(PackFile::manifest) else {
            return Self { name: usual_name, ..Self::default() };
        };
        let [author, story, closing] = [&manifest.author, &manifest.story, &manifest.closing]
            .map(|text| text.clone().unwrap_or_default());
        Self { name: manifest.name.clone().unwrap_or(usual_name), author, story, closing }
    }

    fn write_into(&self, pack_file: &mut Document) {
        for (field, text) in [
            ("name", &self.name),
            ("author", &self.author),
            ("story", &self.story),
            ("closing", &self.closing),
        ] {
            let path = vec![PathStep::Field(field)];
            let edit = if text.trim().is_empty() {
                Edit::Remove(path)
            } else {
                Edit::Set(path, quoted(text.trim()))
            };
            pack_file.apply(&edit, false);
        }
    }
}

/// Returns the folder of the level's `pack.ron`, or else the one that it is in among the player's own levels.
pub(super) fn pack_folder(document: &Document, storage: &Storage) -> Option<PathBuf> {
    let file = document.file.as_deref()?;
    let of_its_pack_file = document.source().pack().and_then(|pack| Path::new(pack.source().path()).parent());
    of_its_pack_file.map(Path::to_owned).or_else(|| storage.own_pack_of(file))
}

fn ask_for_details(
    _: On<AskForPackDetails>,
    edited: Single<&EditedLevel>,
    storage: Res<Storage>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let document = &edited.document;
    // The save that comes first is asking a question of its own.
    if document.is_edited() || !document.is_on_disk() {
        return notices.tell("Save the level first, and then export its pack.");
    }
    notices.clear();
    let title = edited.title().unwrap_or_default();
    commands.trigger(ShowPrompt(PromptKind::Export(PackDetails::of(document, title, &storage))));
}

pub(super) fn export(
    details: &PackDetails,
    edited: &mut EditedLevel,
    storage: &Storage,
    is_in_a_page: bool,
    notices: &mut Notices,
    commands: &mut Commands,
) {
    let zip = zip_the_pack(&edited.document, details, storage);
    if edited.document.follow_its_pack() {
        edited.reread();
    }
    let name = format!("{}.zip", files::name_from(&details.name));
    let file = storage.exports_folder().join(&name);
    match zip {
        Err(error) => notices.complain(error.context("the pack is not exported")),
        Ok(bytes) if is_in_a_page => commands.trigger(Download { name, bytes }),
        Ok(bytes) if files::exists(&file) => {
            commands.trigger(ShowPrompt(PromptKind::ReplaceZip { file, bytes }))
        }
        Ok(bytes) => write_the_zip(&file, &bytes, notices),
    }
}

pub(super) fn write_the_zip(file: &Path, bytes: &[u8], notices: &mut Notices) {
    let shown = printable(&file.to_string_lossy());
    match files::write_whole(file, bytes) {
        Ok(()) => notices.tell(format!("Exported {shown}")),
        Err(cause) => notices.tell(format!("Cannot write {shown}: {cause}.")),
    }
}

/// Keeps the details in the pack's `pack.ron`, and returns the pack as a zip. A level that is in no pack is zipped
/// alone.
fn zip_the_pack(document: &Document, details: &PackDetails, storage: &Storage) -> anyhow::Result<Vec<u8>> {
    let Some(folder) = pack_folder(document, storage) else {
        let level = document.source().for_others();
        level.parse_any()?;
        let mut pack_file = Document::new(PackFile::blank(), None);
        details.write_into(&mut pack_file);
        let name = if level.path().eq_ignore_ascii_case(PACK_FILE) { "level.ron" } else { level.path() };
        return Ok(write_zip(&[
            (name.into(), level.clone()),
            (PACK_FILE.into(), pack_file.source().clone()),
        ])?);
    };
    let mut pack_file = open_the_pack_file(document, &folder)?;
    details.write_into(&mut pack_file);
    pack_file.save(false)?;
    Ok(Pack::open(&folder)?.into_zip()?)
}

/// A pack that has no `pack.ron` yet gets an empty one, which is not saved.
fn open_the_pack_file(document: &Document, folder: &Path) -> anyhow::Result<Document> {
    let file = document.source().pack().map_or(folder.join(PACK_FILE), |pack| pack.source().path().into());
    let pack_file = if files::exists(&file) {
        Document::open(&file)?
    } else {
        Document::new(PackFile::blank(), Some(file))
    };
    ensure!(
        pack_file.source().is_a_pack_file(),
        "a level has the name {PACK_FILE}, which the pack needs: rename it"
    );
    Ok(pack_file)
}

/// Moves a piece to `pack.ron`, with those of the level's own that it needs. Returns what to tell the maker.
pub(super) fn give_to_the_pack(
    piece: Selection,
    edited: &mut EditedLevel,
    storage: &Storage,
) -> anyhow::Result<String> {
    let folder = pack_folder(&edited.document, storage).context("save the level in a pack first")?;
    let mut pack_file = open_the_pack_file(&edited.document, &folder)?;
    let (additions, names) = edited.source().give_away(&own_pieces::name_of(edited, piece));
    for edit in &additions {
        pack_file.apply(edit, false);
    }
    if let Some(error) = PackFile::new(pack_file.source().clone()).errors().first() {
        anyhow::bail!("in {PACK_FILE} it would be a mistake: {}", error.summary);
    }
    pack_file.save(false)?;
    edited.document.follow_its_pack();
    let given = own_pieces::all(edited).into_iter().rev().filter(|(_, name)| names.contains(name));
    let removals: Vec<_> = given.filter_map(|(piece, _)| piece.path().map(Edit::Remove)).collect();
    edited.edit(removals);
    Ok(format!("Now in {PACK_FILE}, for every level of the pack: {}.", names.join(", ")))
}
