//! A piece's name, as it is written in a level, shown to the player and typed on the command line.

use std::fmt;

use heck::{ToKebabCase, ToTitleCase};

/// It displays as the player reads it, such as `Long Lance`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PieceName {
    written: String,
    shown: String,
    in_commands: String,
    /// Two names are the same name if they have the same key.
    key: String,
}

impl PieceName {
    pub fn new(written: &str) -> Self {
        let (shown, in_commands) = (written.to_title_case(), written.to_kebab_case());
        Self { written: written.into(), shown, in_commands, key: key_of(written) }
    }

    pub fn shown_as(self, shown: String) -> Self {
        Self { shown, ..self }
    }

    /// Returns the name as a level has it, such as `LongLance`.
    pub fn written(&self) -> &str {
        &self.written
    }

    pub fn shown(&self) -> &str {
        &self.shown
    }

    /// Whether this is one word of letters and digits, that RON does not read as something other than a name.
    pub fn is_one_word(word: &str) -> bool {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
            && !["Some", "None", "true", "false", "inf", "NaN"].contains(&word)
    }

    /// Returns the name as the command line and JSON have it, such as `long-lance`.
    pub fn in_commands(&self) -> &str {
        &self.in_commands
    }

    /// Whether the word is this name, in either form and in any letter case.
    pub fn matches(&self, word: &str) -> bool {
        significant_letters(word).eq(self.key.chars())
    }

    /// Returns `a` or `an`, whichever goes before this name.
    pub fn article(&self) -> &'static str {
        if self.shown.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
    }
}

/// Going through the capitals gives one spelling to a letter that has two small forms, as the Greek sigma has.
fn significant_letters(word: &str) -> impl Iterator<Item = char> {
    word.trim()
        .chars()
        .filter(|letter| !matches!(letter, '-' | '_' | ' '))
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
}

fn key_of(word: &str) -> String {
    significant_letters(word).collect()
}

impl fmt::Display for PieceName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_known_in_both_of_its_forms() {
        for (written, in_commands) in
            [("LongLance", "long-lance"), ("Żmij", "żmij"), ("TNT_Keg2", "tnt-keg2")]
        {
            let name = PieceName::new(written);
            assert_eq!(name.in_commands(), in_commands);
            assert!(
                name.matches(in_commands) && name.matches(&written.to_uppercase()) && !name.matches("Long")
            );
        }
    }
}
