//! The `Pack(…)` format.

use std::sync::Arc;

use crate::{
    level_file::{
        Finding, LevelError, Source, built_in_pieces, node::Node, pieces, problem::Problems, schema,
        source::check_version,
    },
    pieces::Catalogue,
};

pub const PACK_FILE: &str = "pack.ron";

/// A `pack.ron`, which is read once and shared by all the levels of its pack.
#[derive(Clone, Debug, PartialEq)]
pub struct PackFile(Arc<ParsedPackFile>);

#[derive(Debug, PartialEq)]
struct ParsedPackFile {
    source: Source,
    manifest: Manifest,
    errors: Vec<Finding>,
}

/// What a `pack.ron` says, as far as that can be made out.
#[derive(Debug, Default, PartialEq)]
pub struct Manifest {
    pub name: Option<String>,
    pub author: Option<String>,
    pub story: Option<String>,
    /// This is shown once every level has been won.
    pub closing: Option<String>,
    /// The levels that come first, in order.
    pub levels: Vec<String>,
    pub pieces: Arc<Catalogue>,
}

impl PackFile {
    pub fn new(source: Source) -> Self {
        Self::with_mistake(source, None)
    }

    /// A mistake in the text's encoding is the only one that is told, since others may follow from it.
    pub(super) fn with_mistake(source: Source, bad_text: Option<Finding>) -> Self {
        let mut problems = Problems::default();
        let manifest = read(source.text(), &mut problems)
            .unwrap_or_else(|| Manifest { pieces: built_in_pieces().clone(), ..Manifest::default() });
        let errors = bad_text.map_or_else(|| problems.findings(&source), |mistake| vec![mistake]);
        Self(Arc::new(ParsedPackFile { source, manifest, errors }))
    }

    /// The file that a pack starts with.
    pub fn blank() -> Source {
        Source::new(PACK_FILE, "Pack(\n    version: 1,\n)\n".into())
    }

    pub fn source(&self) -> &Source {
        &self.0.source
    }

    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    pub fn errors(&self) -> &[Finding] {
        &self.0.errors
    }

    pub fn check(&self) -> Result<(), LevelError> {
        let reports: Vec<_> = self.errors().iter().map(|error| error.report.as_str()).collect();
        if reports.is_empty() { Ok(()) } else { Err(LevelError::Invalid(reports.join("\n\n"))) }
    }
}

impl Source {
    /// Whether the text calls itself a pack, whatever mistakes it has. A level may be in a `pack.ron` too.
    pub fn is_a_pack_file(&self) -> bool {
        self.has_tag("Pack")
    }
}

fn read<'a>(text: &'a str, problems: &mut Problems<'a>) -> Option<Manifest> {
    let record = problems.note(Node::root(text).and_then(Node::record).and_then(check_version))?;
    record.allow(&schema::PACK, problems);
    let [name, author, story, closing] =
        ["name", "author", "story", "closing"].map(|field| record.optional(field, problems, Node::text));
    let levels = record.each("levels", problems, |node, problems| problems.note(node.text()));
    let pieces = match record.get("define") {
        Some(node) => Arc::new(pieces::extended(built_in_pieces(), node, problems)),
        None => built_in_pieces().clone(),
    };
    Some(Manifest { name, author, story, closing, levels, pieces })
}
