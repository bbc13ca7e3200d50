//! Every change that the editor can make, as a change to the level's text and to no more of it than
//! is needed.

mod entries;
mod rows;

use super::{Outline, PathStep, Source, brackets};
use crate::grid::{Area, Cell};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Writes symbols onto the map. Those beyond its rectangle are dropped.
    Paint(Vec<(Cell, char)>),
    /// Cuts or adds cells at the right and the bottom of the map.
    Resize {
        width: usize,
        height: usize,
    },
    /// Sets a value to this RON, adding it if it is not there. An entry past the last is appended.
    Set(Vec<PathStep>, String),
    Remove(Vec<PathStep>),
    /// Adds these entries to a list, which need not be there yet.
    Append(Vec<PathStep>, Vec<String>),
    Relocate(Vec<Relocation>),
    /// Puts a new row or column of the map at this place. It moves nothing that the level's lists hold.
    InsertLine(Axis, usize),
    RemoveLine(Axis, usize),
    /// Changes a piece's name in its definition, and wherever the level uses it.
    RenamePiece {
        old: String,
        new: String,
    },
    /// Edits the value at this path as if it were a level by itself, as a descent's hall may be.
    Within(Vec<PathStep>, Box<Edit>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Row,
    Column,
}

/// Gives an entry of one of a board's lists a new `at` and `to`, or with no area removes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relocation {
    pub list: &'static str,
    pub nth: usize,
    pub area: Option<Area>,
}

impl Source {
    /// Returns the text after that edit, or `None` if the edit does not apply to it.
    pub(in crate::level_file) fn edited(&self, edit: &Edit) -> Option<String> {
        let outline = Outline::of(self);
        let mut text = self.text().to_owned();
        match edit {
            Edit::Set(path, value) => set(&mut text, outline.as_ref()?, path, value)?,
            Edit::Remove(path) => brackets::remove(&mut text, outline?.find(path)?),
            Edit::Append(_, entries) if entries.is_empty() => {}
            Edit::Append(path, entries) => match outline.as_ref()?.find(path) {
                Some(list) if list.text(self).starts_with('[') => brackets::append(&mut text, list, entries),
                Some(_) => return None,
                None => set(&mut text, outline.as_ref()?, path, &format!("[{}]", entries.join(", ")))?,
            },
            Edit::Within(path, edit) => {
                let part = outline.as_ref()?.find(path)?;
                text.replace_range(part.value.clone(), &self.with_text(part.text(self).into()).edited(edit)?);
            }
            Edit::Relocate(relocations) => entries::relocate(&mut text, outline.as_ref()?, relocations),
            Edit::RenamePiece { old, new } => entries::rename_piece(&mut text, outline.as_ref()?, old, new),
            &Edit::InsertLine(Axis::Row, at) => self.insert_row(&mut text, outline.as_ref(), at)?,
            &Edit::RemoveLine(Axis::Row, at) => self.remove_row(&mut text, outline.as_ref(), at)?,
            Edit::Paint(_) | Edit::Resize { .. } | Edit::InsertLine(..) | Edit::RemoveLine(..) => {
                self.redraw(&mut text, outline.as_ref(), edit)?;
            }
        }
        Some(text)
    }
}

fn set(text: &mut String, root: &Outline, path: &[PathStep], value: &str) -> Option<()> {
    let (found, deepest) =
        (0..=path.len()).rev().find_map(|depth| Some((depth, root.find(&path[..depth])?)))?;
    let Some((&missing, below)) = path[found..].split_first() else {
        text.replace_range(deepest.value.clone(), value);
        return Some(());
    };
    let item = |step, value: String| {
        if let PathStep::Field(name) = step { format!("{name}: {value}") } else { value }
    };
    let wrap = |value, &step: &PathStep| match step {
        PathStep::Field(_) => format!("({})", item(step, value)),
        PathStep::Entry(_) => format!("[{value}]"),
    };
    let is_list = text[deepest.value.clone()].starts_with('[');
    deepest.inside.as_ref().filter(|_| is_list == matches!(missing, PathStep::Entry(_)))?;
    brackets::append(text, deepest, &[item(missing, below.iter().rev().fold(value.into(), wrap))]);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::{Edit::*, PathStep::*, *};

    fn after(text: &str, edit: Edit) -> String {
        Source::new(if text.contains('(') { "a.ron" } else { "a.in" }, text.into()).edited(&edit).unwrap()
    }

    #[test]
    fn a_value_is_replaced_where_it_stands() {
        let edit = Set(vec![Field("cast"), Entry(0), Field("armour")], "9".into());
        assert_eq!(
            after("(cast: [(ARMOR : /* é */ 1 /* b */)])", edit),
            "(cast: [(ARMOR : /* é */ 9 /* b */)])"
        );
    }

    #[test]
    fn an_addition_follows_the_layout_around_it() {
        let add = |text| after(text, Set(vec![Field("hand"), Entry(9)], "X".into()));
        assert_eq!(add("(hand: [A])"), "(hand: [A, X])");
        assert_eq!(add("(hand: [])"), "(hand: [X])");
        assert_eq!(add("(hand: [\r\n\tA // a, b\r\n])"), "(hand: [\r\n\tA, // a, b\r\n\tX,\r\n])");
        assert_eq!(add("(hand: [A,\n   B])"), "(hand: [A,\n   B,\n   X])");
        assert_eq!(add("(\n  par: 1 /* /* , */ */ ,\n)"), "(\n  par: 1 /* /* , */ */ ,\n  hand: [X],\n)");
    }

    #[test]
    fn a_removal_takes_its_comma_and_line_but_no_comment() {
        let remove = |text, nth| after(text, Remove(vec![Field("a"), Entry(nth)]));
        assert_eq!([0, 1].map(|nth| remove("(a: [A, B])", nth)), ["(a: [B])", "(a: [A])"]);
        assert_eq!(remove("(a: [\r\n  A,\r\n  B,\r\n])", 0), "(a: [\r\n  B,\r\n])");
        assert_eq!(remove("(a: [\n  A, // why\n  B,\n])", 0), "(a: [\n  // why\n  B,\n])");
    }

    #[test]
    fn a_piece_that_took_anothers_name_is_still_like_that_one_when_it_is_renamed() {
        let level =
            |name| format!("(cast: [(kind: {name})], define: (kinds: [(name: \"{name}\", like: Yeti)]))");
        assert_eq!(
            after(&level("Yeti"), RenamePiece { old: "Yeti".into(), new: "Elder".into() }),
            level("Elder")
        );
    }

    /// Checks that renaming a piece changes the words that are written here as `$`, and no others.
    #[track_caller]
    fn assert_renames(old: &str, level: &str) {
        let renamed = after(&level.replace('$', old), RenamePiece { old: old.into(), new: "Elder".into() });
        assert_eq!(renamed, level.replace('$', "Elder"));
    }

    fn defining(list: &str, behaviours: &str) -> String {
        format!("(define: ({list}: [(name: \"$\", behaviours: [{behaviours}])]))")
    }

    #[test]
    fn renaming_reaches_each_part_of_a_reaction() {
        let reaction =
            "when(Dies($), [On(Near($), If(Is(\"$\"), [Become($), Unless(Has($), Afflict($, 2))]))])";
        assert_renames("Yeti", &defining("kinds", reaction));
    }

    #[test]
    fn renaming_reaches_shorthands_and_modifiers() {
        assert_renames("Spark", &defining("hazards", "Casts($, 2), Kindles(/* Spark */ $)"));
        assert_renames("Spark", &defining("relics", "Armour($, 2), Damage($, 1)"));
    }

    #[test]
    fn renaming_leaves_a_keyword_that_is_spelt_like_the_piece() {
        let behaviours = "Rolls, Casts(Ember, 2), Armour(2), When(Dies, [Summon($), Push(North), Heal(2)]), \
                          When(Wounded, On(NearestFoe, If(InFire, Place($))))";
        for name in "Rolls Casts Armour When Dies Summon Push North Heal On NearestFoe If InFire".split(' ') {
            assert_renames(name, &defining("kinds", behaviours));
        }
    }

    #[test]
    fn renaming_leaves_a_group_that_is_spelt_like_the_piece() {
        assert_renames("Heroes", &defining("relics", "Armour(Heroes, 2), When(Dies(Heroes), Summon($))"));
        assert_renames("Fires", &defining("relics", "Damage(Fires, 1), When(Dies(Anyone), Place($))"));
    }

    #[test]
    fn the_relics_that_a_level_holds_follow_a_renaming() {
        assert_renames("Charm", "(relics: [Crown, $], define: (relics: [(name: \"$\", shown: \"Charm\")]))");
    }

    #[test]
    fn renaming_reaches_all_of_a_descents_lists_but_no_reward_or_deed() {
        for name in ["Card", "Finds"] {
            assert_renames(
                name,
                "Descent(cards: [TheDescent, $], upgrades: [($, Ember)], rewards: [Card, Card($)], \
                 heroes: [$, (kind: $, cards: [$], feat: (deed: Finds))], acts: [(monsters: [$], halls: [(boss: $, with: [$])])])",
            );
        }
    }

    #[test]
    fn an_edit_within_a_value_leaves_all_around_it() {
        let edit = Within(vec![Field("halls"), Entry(0)], Paint(vec![(Cell::new(0, 0), '*')]).into());
        assert_eq!(
            after(r#"(map: [" "], halls: [(map: [" E"])])"#, edit),
            r#"(map: [" "], halls: [(map: ["*E"])])"#
        );
    }

    #[test]
    fn a_bounty_map_keeps_its_line_ends_and_the_notes_below_it() {
        let map = "\r\n~~~\r\n>\r\n\r\nnotes";
        assert_eq!(
            after(map, Paint(vec![(Cell::new(2, 1), 'g'), (Cell::new(3, 1), 'T')])),
            "\r\n~~~\r\n>~g\r\n\r\nnotes"
        );
        assert_eq!(after(map, Resize { width: 2, height: 3 }), "\r\n~~\r\n>~\r\n~~\r\n\r\nnotes");
        assert_eq!(after(map, Resize { width: 3, height: 3 }), "\r\n~~~\r\n>\r\n~~~\r\n\r\nnotes");
        assert_eq!(after(map, Resize { width: 3, height: 1 }), "\r\n~~~\r\n\r\nnotes");
    }
}
