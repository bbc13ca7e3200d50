//! A pack that comes from someone else: keeping it, replacing its last edition, and making it one's own.

use std::path::{Path, PathBuf};

use anyhow::Context;
use bevy::prelude::*;

use super::{LevelLibrary, OpenPack, Share, close_lobby};
use crate::{
    files,
    level::{limits, printable},
    level_file::{Pack, Shared, Source, is_a_zip, natural_order, read_zip},
    window::{
        notices::Notices,
        platform::{Storage, Stored},
        saves::{Achievements, LevelKey},
        state::{Screen, apply_transitions},
        ui::Confirmation,
    },
};

/// Keeps a zip among the player's levels and opens its shelf. If they have another edition of it, they are asked about that.
pub(super) fn receive_a_pack(world: &mut World, file: &Path, zip: &[u8]) -> anyhow::Result<()> {
    let pack = Pack::unzip(file, zip)?;
    pack.check()?;
    let storage = world.resource::<Storage>();
    let wanted = storage.place_for(file, "zip");
    let editions = editions_of(&pack, &wanted, storage);
    let same = editions.iter().find(|edition| files::may_hold(edition, zip)).cloned();
    let earlier = editions.into_iter().next().filter(|_| same.is_none());
    let kept = match same.map_or_else(|| files::keep_a_copy(&wanted, zip), Ok) {
        Ok(kept) => kept,
        Err(error) if files::is_file(file) => {
            world
                .resource_mut::<Notices>()
                .tell(format!("It is open, but cannot be kept among your levels: {error}."));
            file.into()
        }
        Err(error) => return Err(error).context("that pack cannot be kept among your levels"),
    };
    close_lobby(world);
    world.trigger(OpenPack(kept.clone()));
    world.flush();
    if let Some(earlier) = earlier.filter(|_| kept != file) {
        ask_about_the_earlier_edition(world, &pack.title(), earlier, kept);
    }
    Ok(())
}

/// Lists the player's zips that have this pack's name and author or, if it has no name, that lie where it would.
fn editions_of(pack: &Pack, place: &Path, storage: &Storage) -> Vec<PathBuf> {
    let identity =
        |pack: &Pack| pack.manifest().and_then(|own| Some((own.name.clone()?, own.author.clone())));
    let is_an_edition = |zip: &PathBuf| {
        (identity(pack).is_some() || zip == place)
            && Pack::open(zip).is_ok_and(|other| identity(&other) == identity(pack))
    };
    files::list(&storage.levels_folder(), is_a_zip, natural_order).into_iter().filter(is_an_edition).collect()
}

fn ask_about_the_earlier_edition(world: &mut World, title: &str, earlier: PathBuf, newer: PathBuf) {
    // A question is withdrawn when the screen changes.
    if *world.resource::<State<Screen>>() != Screen::Menu {
        apply_transitions(world);
    }
    let replace = move |world: &mut World| match files::rename(&newer, &earlier) {
        Ok(()) => world.trigger(OpenPack(earlier)),
        Err(error) => {
            world.resource_mut::<Notices>().tell(format!("The other edition is still there: {error}."))
        }
    };
    let words = format!(
        "You have another edition of {title}. This one can take its place. Your stars and runs are kept."
    );
    Confirmation {
        title: "Replace the other edition?".into(),
        words,
        yes: "Replace it",
        no: "Keep both",
        command: replace,
    }
    .apply(world);
}

/// A command that puts a whole pack's code on the clipboard, or else says why not.
pub fn share_the_pack(path: PathBuf) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let pack = world.resource::<LevelLibrary>().pack(&path);
        match pack.and_then(|pack| pack.map(Pack::into_shared).transpose()) {
            Ok(shared) => shared.into_iter().for_each(|shared| world.trigger(Share(Shared::Pack(shared)))),
            Err(error) => world.resource_mut::<Notices>().complain(error),
        }
    }
}

/// A command that unpacks a zip into a folder of the player's own levels, where the editor can save.
pub fn make_it_ones_own(zip: PathBuf) -> impl Command<Out = ()> {
    move |world: &mut World| match unpack(world, &zip) {
        Ok(folder) => {
            let shown = printable(&folder.to_string_lossy());
            world.resource_mut::<Notices>().tell(format!("It is yours to edit, in {shown}"));
            world.trigger(OpenPack(folder));
        }
        Err(error) => world.resource_mut::<Notices>().complain(error.context("that pack cannot be unpacked")),
    }
}

/// The zip may hold more than its levels, so it is not deleted. If it was among the player's levels, it goes to the exports.
fn unpack(world: &mut World, zip: &Path) -> anyhow::Result<PathBuf> {
    let (storage, bytes) = (world.resource::<Storage>().clone(), files::read(zip, limits::ZIP_BYTES + 1)?);
    let wanted = storage.levels_folder().join(files::name_from(&Pack::unzip(zip, &bytes)?.title()));
    let folder =
        files::numbered_names(&wanted).find(|folder| !files::exists(folder)).expect("the names never end");
    for (file, text) in read_zip(zip, &bytes)? {
        files::write_whole(&folder.join(file.strip_prefix(zip)?), &text)?;
    }
    let keys = |pack: &Path| -> anyhow::Result<Vec<_>> {
        let key = |(name, source): (PathBuf, Result<Source, _>)| {
            let source = source.ok()?;
            Some(LevelKey::new(&name, &source, source.parse_any().ok()?.name(), &storage))
        };
        Ok(Pack::open(pack)?.into_sources().map(key).collect())
    };
    for (old, new) in keys(zip)?.into_iter().zip(keys(&folder)?).filter_map(|(old, new)| old.zip(new)) {
        world.resource_mut::<Stored<Achievements>>().follow_a_move(&old, &new);
    }
    if zip.starts_with(storage.levels_folder()) {
        files::keep_a_copy(&storage.exports_folder().join(zip.file_name().unwrap_or_default()), &bytes)?;
        files::remove(zip)?;
    }
    Ok(folder)
}
