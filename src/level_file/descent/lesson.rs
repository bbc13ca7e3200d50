//! A descent's `lesson`.

use std::sync::Arc;

use super::some_of;
use crate::{
    level::{
        descent::{Lesson, LessonStep},
        limits,
    },
    level_file::{node::Node, problem::Problems},
    pieces::Catalogue,
};

pub(super) fn read<'a>(
    node: Node<'a>,
    pieces: &Arc<Catalogue>,
    problems: &mut Problems<'a>,
) -> Option<Lesson> {
    let record = problems.note(node.record())?;
    record.allow(&["hall", "steps"], problems);
    let hall = problems.note(record.required("hall"))?;
    let level = super::hall::read(hall, pieces, problems)?;
    let steps = some_of(&record, "steps", limits::LIST, problems, |node, problems| {
        let step = problems.note(node.record())?;
        step.allow(&["words", "play"], problems);
        let play = step.optional("play", problems, |node| {
            let placement = level.pieces.read_placement(&node.string()?).map_err(|why| node.problem(why))?;
            level.pieces.check_site(placement, &level.map).map_err(|why| node.problem(why.to_string()))?;
            Ok(placement)
        });
        Some(LessonStep { words: problems.note(step.required("words").and_then(Node::text))?, play })
    });
    Some(Lesson { hall: hall.source().into(), steps })
}
