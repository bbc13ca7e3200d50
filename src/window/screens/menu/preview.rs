//! Putting the highlighted level on the stage, and finding the words that go below it.

use bevy::prelude::*;

use super::{Choice, Menu, Shelf, generated::PuzzleGenerator, shelves::folder_of};
use crate::{
    board::tale,
    descent::Run,
    level::{AnyLevel, printable},
    level_file::{LevelError, Library, Source},
    window::{
        navigation::{EditTarget, LevelLibrary},
        notices::LevelErrors,
        platform::{InAPage, Storage},
        playback::Playback,
        session::{Fog, SkyOnShow},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show);
}

/// The words below the preview.
#[derive(Component, Default)]
pub(super) struct Caption {
    pub heading: String,
    pub words: String,
}

/// Asks for the highlighted level to be shown. Its file is read again, so that an edit shows at once.
#[derive(Event)]
pub(super) struct ShowPreview;

fn show(
    _: On<ShowPreview>,
    (library, storage): (Res<LevelLibrary>, Res<Storage>),
    page: Option<Res<InAPage>>,
    generator: Res<PuzzleGenerator>,
    menu: Single<(&Menu, &mut Caption)>,
    mut errors: ResMut<LevelErrors>,
    mut commands: Commands,
) {
    let (menu, mut caption) = menu.into_inner();
    let choice = menu.highlighted().filter(|_| menu.shelf.is_some());
    let level = level_for(choice, &library, &generator);
    errors.0 = level.as_ref().err().map(ToString::to_string);
    let folder = if page.is_some() {
        "this browser".into()
    } else {
        printable(&storage.levels_folder().to_string_lossy())
    };
    *caption = caption_for(choice, level.as_ref().ok().and_then(Option::as_ref), &folder);
    if let (
        Some(Choice::Shelf(_) | Choice::Closing | Choice::SharePack(_) | Choice::Unpack(_)),
        Some(entry),
    ) = (choice, menu.entries.get(menu.highlight))
    {
        *caption = Caption { heading: entry.label.clone(), words: entry.about.clone() };
    }
    let is_a_template = matches!(choice, Some(Choice::Edit(EditTarget::New(_))));
    match level {
        Ok(Some(AnyLevel::Board(level))) if choice.is_none() => commands.queue(Playback::preview(level)),
        Ok(Some(AnyLevel::Board(level)))
            if level.has_explorer() && !matches!(choice, Some(Choice::Edit(_))) =>
        {
            let fog = Fog::at_the_start(&level);
            commands.queue(Playback::still(level));
            commands.insert_resource(fog);
        }
        // A puzzle that played itself would only be seen to be lost.
        Ok(Some(AnyLevel::Board(level))) if level.is_puzzle() || level.duel.is_some() || is_a_template => {
            commands.queue(Playback::still(level));
        }
        Ok(Some(AnyLevel::Board(level))) => commands.queue(Playback::preview(level)),
        Ok(Some(AnyLevel::Saucer(raid))) => commands.insert_resource(SkyOnShow::preview(raid)),
        Ok(Some(AnyLevel::Descent(descent))) => {
            commands.queue(Playback::still(Run::begin(descent, 0.into()).hall.level))
        }
        Ok(None) => commands.queue(Playback::blank()),
        Err(_) => {}
    }
}

/// Returns no level for a generated puzzle that is still being made.
fn level_for(
    choice: Option<&Choice>,
    library: &Library,
    generator: &PuzzleGenerator,
) -> Result<Option<AnyLevel>, LevelError> {
    match choice {
        Some(Choice::Level(name)) => library.source(name)?.parse_any().map(Some),
        Some(Choice::Shelf(Shelf::Pack(path)) | Choice::SharePack(path) | Choice::Unpack(path)) => {
            library.expand(path)?.next().map(|(_, first)| first?.parse_any()).transpose()
        }
        Some(Choice::Shelf(Shelf::Folder(folder))) => {
            let first = library.names().into_iter().find(|name| folder_of(name) == folder);
            first.map(|name| library.source(name.as_ref())?.parse_any()).transpose()
        }
        Some(Choice::Closing) => Ok(None),
        // A template may lack a hero or a goal, and is shown all the same.
        Some(Choice::Edit(target @ EditTarget::New(_))) => {
            let (level, _errors) = target.document(library)?.source().examine();
            Ok(level)
        }
        Some(Choice::Edit(target)) => {
            let document = target.document(library)?;
            Some(document.source())
                .filter(|source| !source.is_a_pack_file())
                .map(Source::parse_any)
                .transpose()
        }
        Some(generated @ (Choice::Daily | Choice::Endless)) => {
            generator.made_for(generated).map(|source| source.parse_any()).transpose()
        }
        _ => Source::new("front.ron", include_str!("../../../../assets/front.ron").into())
            .parse_any()
            .map(Some),
    }
}

fn caption_for(choice: Option<&Choice>, level: Option<&AnyLevel>, own_folder: &str) -> Caption {
    let (heading, words) = match (choice, level) {
        (Some(Choice::Daily), _) => ("Today's puzzle", "A new one each day, the same for everyone.".into()),
        (Some(Choice::Endless), _) => {
            ("Endless", "Fresh puzzles, each checked by the solver. They get harder as you go.".into())
        }
        (Some(Choice::Edit(EditTarget::New(_))), _) => {
            ("A new level", format!("Your levels are kept in {own_folder}."))
        }
        (_, Some(AnyLevel::Board(level))) => (
            level.chapter.as_deref().unwrap_or("The story"),
            level.story.clone().unwrap_or_else(|| tale::goal(level) + "."),
        ),
        (_, Some(AnyLevel::Saucer(raid))) => ("The story", raid.story.clone().unwrap_or_default()),
        (_, Some(AnyLevel::Descent(descent))) => {
            let usual =
                || format!("A run of {} stops, with ranks and a history of its own.", descent.stop_count());
            ("A descent", descent.story.clone().unwrap_or_else(usual))
        }
        (_, None) => ("The story", String::new()),
    };
    Caption { heading: heading.into(), words }
}
