//! Keeping a draft of the level, so that edits outlast leaving the editor or a crash.
//!
//! Closing a tab or pressing Cmd+Q gives no warning. So the draft is kept after every change, and holds whatever is
//! being drawn or typed as if that were finished.

use bevy::prelude::*;

use super::{
    EditedLevel, Inspector, Tools,
    prompt::{Prompt, PromptKind},
    sketch::Sketch,
};
use crate::{
    level_file::{Document, Edit},
    window::{
        notices::Notices,
        platform::StorageChanged,
        saves::{Drafts, FiledDraft},
        state::Screen,
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_stroke_over = |mouse: Res<ButtonInput<MouseButton>>| !mouse.pressed(MouseButton::Left);
    let keep = keep_draft.run_if(is_stroke_over.or_else(on_message::<AppExit>));
    // Another window may have taken this one's draft up, and changed or dropped it.
    let check_again = (|mut own: Single<&mut OwnDraft>| own.kept = None).run_if(on_message::<StorageChanged>);
    app.add_systems(Last, (check_again, keep).chain());
    app.add_systems(OnExit(Screen::Editor), keep_draft);
}

#[derive(Component, Default)]
pub(super) struct OwnDraft {
    filed: Option<FiledDraft>,
    /// The revision of the level that the draft was last brought up to, and the edits that were unfinished then.
    kept: Option<(u64, Vec<Edit>)>,
}

impl OwnDraft {
    /// Takes up the document's latest draft. One that was made from another text is only offered, since it may be of
    /// a level that has been deleted, and whose name this one has taken.
    pub fn resume(document: &mut Document, drafts: &Drafts, notices: &mut Notices) -> Self {
        let (all, complaint) = drafts.of(document);
        let filed =
            all.iter().rfind(|draft| document.file.is_none() || draft.base == document.base()).cloned();
        if let Some(draft) = &filed {
            document.resume(&draft.base, draft.text.clone());
        }
        if document.is_edited() {
            notices.tell("Your unsaved edits are back. Revert, under File, drops them.");
        }
        if all.len() > usize::from(filed.is_some()) {
            notices.tell(
                "There are other unsaved edits under this name. Other edits, under File, brings them back.",
            );
        }
        complaint.into_iter().for_each(|complaint| notices.tell(complaint));
        Self { filed, kept: None }
    }

    /// Returns the level's draft that comes after this one, going round to the first.
    pub fn next_other(&self, document: &Document, drafts: &Drafts) -> Option<FiledDraft> {
        let (all, _) = drafts.of(document);
        let own = all.iter().position(|draft| Some(draft) == self.filed.as_ref());
        let next = own.map_or(0, |own| (own + 1) % all.len());
        all.into_iter().nth(next).filter(|_| own != Some(next))
    }

    /// Shows another of the level's drafts. The edits that it takes the place of stay in their own.
    pub fn take_up_another(&mut self, edited: &mut EditedLevel, tools: &mut Tools, drafts: &Drafts) {
        if let Some(other) = self.next_other(&edited.document, drafts) {
            edited.document.resume(&other.base, other.text.clone());
            edited.reread();
            tools.let_go_of_what_is_gone(edited);
            self.filed = Some(other);
        }
    }

    /// Brings the draft up to date. The drafts are marked as changed, and so saved, only if it was out of date.
    pub fn keep(&mut self, edited: &EditedLevel, unfinished: Vec<Edit>, drafts: &mut ResMut<Drafts>) {
        if self
            .kept
            .as_ref()
            .is_some_and(|(revision, edits)| *revision == edited.revision && *edits == unfinished)
        {
            return;
        }
        let mut finished = Document::new(edited.document.source().clone(), None);
        for edit in &unfinished {
            finished.apply(&edited.of_the_whole(edit.clone()), false);
        }
        let (document, text) = (&edited.document, finished.source().text());
        let earlier = self.filed.take();
        if text != document.base() {
            self.filed = Some(drafts.keep(document, text, earlier));
        } else if let Some(earlier) = earlier {
            drafts.discard(&earlier);
        }
        self.kept = Some((edited.revision, unfinished));
    }
}

fn keep_draft(
    mut editors: Query<(&EditedLevel, &mut OwnDraft, &Inspector, Option<&Sketch>)>,
    prompts: Query<&Prompt>,
    mut drafts: ResMut<Drafts>,
) {
    let Ok((edited, mut own, inspector, sketch)) = editors.single_mut() else { return };
    let mut unfinished = sketch.map_or(Vec::new(), |sketch| sketch.edits(edited));
    unfinished.extend(typed_edits(edited, inspector, prompts.single().ok()));
    own.keep(edited, unfinished, &mut drafts);
}

/// Returns the edits that would be made if whatever is being typed were finished.
pub(super) fn typed_edits(edited: &EditedLevel, inspector: &Inspector, prompt: Option<&Prompt>) -> Vec<Edit> {
    let mut edits =
        inspector.typing.as_ref().and_then(|typing| typing.edits(edited).ok()).unwrap_or_default();
    if let Some(Prompt { kind: PromptKind::Paragraph { row, text }, .. }) = prompt
        && *text != row.value
    {
        edits.extend(row.edits(edited, text).unwrap_or_default());
    }
    edits
}
