//! What every definition has, whatever it defines: its name, and the piece that it is `like`.

use crate::{
    level::limits,
    level_file::{
        node::{Node, Reading, RonRecord},
        problem::Problems,
        schema::{self, Field},
    },
    pieces::{Catalogue, PieceName},
};

pub(super) struct DefinitionEntry<'a> {
    pub name: PieceName,
    pub record: RonRecord<'a>,
}

/// Reads lists of definitions, in all of which a name may be given only once.
pub(super) struct EntryReader<'p> {
    reserved: Vec<&'p PieceName>,
    taken: Vec<PieceName>,
}

impl<'p> EntryReader<'p> {
    pub fn after(earlier: &'p Catalogue) -> Self {
        let kinds = earlier.kinds.iter().filter(|kind| kind.is_reserved).map(|kind| &kind.name);
        let hazards = earlier.hazards.iter().filter(|hazard| hazard.is_reserved).map(|hazard| &hazard.name);
        Self { reserved: kinds.chain(hazards).collect(), taken: Vec::new() }
    }

    /// An entry whose name cannot be used is left out.
    pub fn list<'a>(
        &mut self,
        define: &RonRecord<'a>,
        list: &str,
        most: usize,
        problems: &mut Problems<'a>,
    ) -> Vec<DefinitionEntry<'a>> {
        let nodes = problems.note(define.entries(list, most)).unwrap_or_default();
        nodes.into_iter().filter_map(|node| self.entry(node, schema::piece_fields(list), problems)).collect()
    }

    fn entry<'a>(
        &mut self,
        node: Node<'a>,
        fields: &[Field],
        problems: &mut Problems<'a>,
    ) -> Option<DefinitionEntry<'a>> {
        let record = problems.note(node.record())?;
        record.allow(fields, problems);
        let written = problems.note(record.required("name"))?;
        let name = problems.note(name(written))?;
        let help = if self.taken.iter().any(|other| other.matches(name.written())) {
            "each piece needs a name of its own".into()
        } else if let Some(other) = self.reserved.iter().find(|other| other.matches(name.written())) {
            format!("give it another name, and add `like: {}`", other.written())
        } else {
            self.taken.push(name.clone());
            let shown = record.optional("shown", problems, |node| node.text_of_at_most(limits::PIECE_NAME));
            let name = match shown {
                Some(shown) => name.shown_as(shown),
                None => name,
            };
            return Some(DefinitionEntry { name, record });
        };
        problems.add(written.problem(format!("`{}` is already defined", name.written())).help(help));
        None
    }
}

fn name(node: Node) -> Reading<PieceName> {
    let word = node.word();
    if word.chars().count() > limits::PIECE_NAME {
        Err(node.problem(format!("a piece's name may have at most {} letters", limits::PIECE_NAME)))
    } else if !PieceName::is_one_word(word) {
        let help = "a name is one word of letters and digits, such as \"LongLance\", that RON does not use";
        Err(node.problem("this cannot be a piece's name").help(help))
    } else {
        Ok(PieceName::new(word))
    }
}

/// Orders the entries so that each comes after the one that it is `like`. Returns each entry's place in the
/// list, with its model's place in the catalogue, where the list begins at `first`.
pub(super) fn models_first<'a>(
    entries: &[DefinitionEntry<'a>],
    first: usize,
    find_earlier: impl Fn(Node<'a>) -> Reading<'a, usize>,
    problems: &mut Problems<'a>,
) -> Vec<(usize, Option<usize>)> {
    let model_of = |nth: usize, like: Node<'a>| {
        match entries.iter().position(|entry| entry.name.matches(like.word())) {
            // A piece that takes an earlier one's name may be like that earlier one.
            Some(model) if model == nth => Ok(find_earlier(like).unwrap_or(first + nth)),
            Some(model) => Ok(first + model),
            None => find_earlier(like),
        }
    };
    let mut waiting = Vec::new();
    for (nth, entry) in entries.iter().enumerate() {
        waiting.push((nth, entry.record.optional("like", problems, |like| model_of(nth, like))));
    }
    let mut ordered: Vec<(usize, Option<usize>)> = Vec::new();
    while let Some(ready) = waiting.iter().position(|&(_, model)| {
        model.is_none_or(|model| model < first || ordered.iter().any(|&(nth, _)| first + nth == model))
    }) {
        ordered.push(waiting.remove(ready));
    }
    for (nth, _) in waiting {
        let like = entries[nth].record.get("like").expect("it waits for a model");
        let help = "one of them must be like a built-in piece, or like none";
        problems.add(like.problem("following `like` from here goes round in a loop").help(help));
        ordered.push((nth, None));
    }
    ordered
}
