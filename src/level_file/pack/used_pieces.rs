//! Which of its pack's pieces a level uses, so that it can take them along when it leaves the pack.

use std::{collections::HashSet, path::Path};

use super::{PACK_FILE, PackFile};
use crate::{
    level_file::{
        Edit, LevelError, Outline, PathStep, Source, built_in_pieces,
        descent::BUILT_IN_TEXT,
        schema::PIECE_LISTS,
        tokens::{Token, tokens},
    },
    pieces::{Conduct, Phrase, PieceName},
};

/// One entry of a `define`, as it is written.
struct WrittenDefinition<'a> {
    list: &'static str,
    name: PieceName,
    text: &'a str,
}

impl Source {
    /// Returns the level as someone else should get it: without the folders in its path, and with only those of
    /// its pack's pieces that it uses.
    pub fn for_others(&self) -> Self {
        let used = self.used_definitions();
        let lists = PIECE_LISTS
            .map(|list| (list, texts_in(list, &used)))
            .into_iter()
            .filter(|(_, texts)| !texts.is_empty());
        let lists: Vec<_> = lists.map(|(list, texts)| format!("{list}: [{}]", texts.join(", "))).collect();
        let text = format!("Pack(define: ({}))", lists.join(", "));
        let pack = (!used.is_empty()).then(|| PackFile::new(Source::new(PACK_FILE, text)));
        let file_name = Path::new(self.path()).file_name().unwrap_or_default();
        Self::new(&file_name.to_string_lossy(), self.text().into()).in_pack(pack)
    }

    /// Returns the level as it must be in another pack, or in none. Unless that has the same pieces, those that it
    /// used become its own.
    pub fn moved_to(&self, pack: Option<PackFile>) -> Result<Self, LevelError> {
        let defined = |pack: Option<&PackFile>| pack.map(|pack| pack.manifest().pieces.sources.clone());
        let mut moved = self.clone();
        if defined(self.pack()) != defined(pack.as_ref()) {
            let used = self.used_definitions();
            let relied_on: HashSet<_> = used.iter().flat_map(|piece| words_in(piece.text)).collect();
            if let Some(own) = definitions(self).into_iter().find(|own| own.is_among(&relied_on)) {
                return Err(LevelError::TiedToItsPack { piece: own.name.written().into() });
            }
            for edit in appending(&used) {
                moved = moved.edited(&edit).map(|text| moved.with_text(text)).unwrap_or(moved);
            }
        }
        Ok(moved.in_pack(pack))
    }

    /// Returns the edits that add to another level the definitions that these entries of this one need. A piece whose
    /// name is taken there is left out.
    pub fn lend_pieces<'a>(&'a self, entries: Vec<&'a str>, is_taken: impl Fn(&str) -> bool) -> Vec<Edit> {
        let own = definitions(self);
        let own_names = own.iter().map(|piece| piece.name.written()).collect();
        let mut inherited = self.pack_definitions();
        inherited.retain(|piece| !piece.is_among(&own_names));
        let offered =
            own.into_iter().chain(inherited).filter(|piece| !is_taken(piece.name.written())).collect();
        appending(&used_by(entries, offered)).into()
    }

    /// Returns the edits that add one of this level's pieces to a `pack.ron`, with the others of its own that this one
    /// needs, and the names of them all.
    pub fn give_away(&self, name: &str) -> (Vec<Edit>, Vec<String>) {
        let given = used_by(vec![name], definitions(self));
        (appending(&given).into(), given.iter().map(|piece| piece.name.written().into()).collect())
    }

    fn used_definitions(&self) -> Vec<WrittenDefinition<'_>> {
        let offered = self.pack_definitions();
        // A piece of the pack that has the name of one in the descent's model takes its place there.
        let has_a_model =
            || Outline::of(self).is_some_and(|all| all.find(&[PathStep::Field("like")]).is_some());
        let model = (!offered.is_empty() && self.is_a_descent() && has_a_model()).then_some(BUILT_IN_TEXT);
        used_by([self.text()].into_iter().chain(model).collect(), offered)
    }

    fn pack_definitions(&self) -> Vec<WrittenDefinition<'_>> {
        self.pack().filter(|_| self.is_ron()).map_or(Vec::new(), |pack| definitions(pack.source()))
    }
}

/// A piece counts as used if its name is a word of one of these texts, or of another piece that is used. That other
/// piece may be a built-in one.
fn used_by<'a>(
    mut unread: Vec<&'a str>,
    mut offered: Vec<WrittenDefinition<'a>>,
) -> Vec<WrittenDefinition<'a>> {
    let mut is_used = vec![false; offered.len()];
    while let Some(text) = unread.pop() {
        let words =
            words_in(text).collect::<HashSet<_>>().into_iter().flat_map(with_what_it_unleashes).collect();
        for (piece, is_used) in offered.iter().zip(&mut is_used) {
            if !*is_used && piece.is_among(&words) {
                *is_used = true;
                unread.push(piece.text);
            }
        }
    }
    let mut is_used = is_used.into_iter();
    offered.retain(|_| is_used.next() == Some(true));
    offered
}

/// Lists a word and, if it names a built-in piece, the hazards that this brings onto the board.
fn with_what_it_unleashes(word: &str) -> impl Iterator<Item = &str> {
    let pieces = built_in_pieces();
    let conducts = pieces
        .kind(word)
        .map(|kind| &kind.conduct)
        .into_iter()
        .chain(pieces.hazard(word).map(|hazard| &hazard.conduct));
    let unleashed = conducts.flat_map(Conduct::effects).filter_map(Phrase::hazard);
    unleashed.map(|hazard| pieces[hazard].name.written()).chain([word])
}

fn appending(definitions: &[WrittenDefinition]) -> [Edit; 4] {
    PIECE_LISTS.map(|list| {
        Edit::Append(vec![PathStep::Field("define"), PathStep::Field(list)], texts_in(list, definitions))
    })
}

impl WrittenDefinition<'_> {
    fn is_among(&self, words: &HashSet<&str>) -> bool {
        words.iter().any(|word| self.name.matches(word))
    }
}

fn definitions(source: &Source) -> Vec<WrittenDefinition<'_>> {
    let Some(outline) = Outline::of(source) else { return Vec::new() };
    let mut found = Vec::new();
    for list in PIECE_LISTS {
        let entries = outline.find(&[PathStep::Field("define"), PathStep::Field(list)]);
        for entry in entries.map_or(&[][..], Outline::entries) {
            let name = entry.find(&[PathStep::Field("name")]).map_or("", |name| name.text(source));
            found.push(WrittenDefinition {
                list,
                name: PieceName::new(name.trim_matches('"')),
                text: entry.text(source),
            });
        }
    }
    found
}

fn texts_in(list: &str, definitions: &[WrittenDefinition]) -> Vec<String> {
    definitions.iter().filter(|piece| piece.list == list).map(|piece| piece.text.into()).collect()
}

/// A name may be written with or without quotes.
fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let words = tokens(text).filter(|(token, _)| matches!(token, Token::Word | Token::Quoted));
    words.map(|(_, span)| text[span].trim_matches('"'))
}
