//! RON's punctuation, strings and comments: just enough to tell where one value ends and the next begins.
//!
//! ron checks the syntax once. Taking a file apart with it too would read each byte many times over.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    /// This is an opening bracket of any kind.
    Open,
    Close,
    Comma,
    Colon,
    /// This is a string or a character.
    Quoted,
    Comment,
    /// This is a name, a number, or anything else.
    Word,
}

/// Lists each token with its place. A string or comment that is never closed runs to the end.
pub(super) fn tokens(ron: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = ron[end..].trim_start_matches(is_white_space);
        let (token, length) = match rest.as_bytes() {
            [] => return None,
            [b'(' | b'[' | b'{', ..] => (Token::Open, Some(1)),
            [b')' | b']' | b'}', ..] => (Token::Close, Some(1)),
            [b',', ..] => (Token::Comma, Some(1)),
            [b':', ..] => (Token::Colon, Some(1)),
            [b'"', ..] => (Token::Quoted, quoted_length(rest, b'"')),
            [b'\'', ..] => (Token::Quoted, quoted_length(rest, b'\'')),
            [b'r', b'"', ..] | [b'r', b'#', b'"' | b'#', ..] => (Token::Quoted, raw_string_length(rest)),
            [b'/', b'/', ..] => (Token::Comment, rest.find('\n')),
            [b'/', b'*', ..] => (Token::Comment, block_comment_length(rest)),
            _ => (Token::Word, word_length(rest)),
        };
        let start = ron.len() - rest.len();
        end = start + length.unwrap_or(rest.len());
        Some((token, start..end))
    })
}

/// RON counts the two marks of writing direction as white space too.
fn is_white_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}')
}

fn word_length(word: &str) -> Option<usize> {
    let ends_it = |letter| {
        is_white_space(letter)
            || matches!(letter, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '"' | '\'' | '/')
    };
    word.char_indices().skip(1).find(|&(_, letter)| ends_it(letter)).map(|(offset, _)| offset)
}

fn quoted_length(quoted: &str, quote: u8) -> Option<usize> {
    let mut bytes = quoted.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (offset, byte) if byte == quote => return Some(offset + 1),
            (_, b'\\') => {
                bytes.next();
            }
            _ => {}
        }
    }
}

/// Measures a raw string, which ends with a quote and as many `#` as it began with.
fn raw_string_length(string: &str) -> Option<usize> {
    let (hashes, inside) = string[1..].split_once('"')?;
    let closing = format!("\"{hashes}");
    Some(string.len() - inside.len() + inside.find(&closing)? + closing.len())
}

/// Measures a block comment, which may have others nested in it.
fn block_comment_length(comment: &str) -> Option<usize> {
    let mut depth = 1;
    let mut offset = 2;
    while depth > 0 {
        let (deeper, length) = match comment.as_bytes().get(offset..offset + 2)? {
            b"/*" => (1, 2),
            b"*/" => (-1, 2),
            _ => (0, 1),
        };
        depth += deeper;
        offset += length;
    }
    Some(offset)
}

/// Lists the tokens other than comments, each with the number of brackets that enclose it.
pub(super) fn nested_tokens(ron: &str) -> impl Iterator<Item = (usize, Token, Range<usize>)> {
    let mut depth = 0_usize;
    tokens(ron).filter(|(token, _)| *token != Token::Comment).map(move |(token, span)| {
        depth = depth.saturating_sub(usize::from(token == Token::Close));
        let enclosing = depth;
        depth += usize::from(token == Token::Open);
        (enclosing, token, span)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_in_a_string_or_a_comment_is_part_of_it() {
        let ron = r##"A(b:"\",", /*,/*"*/)*/ r#"")"#,'(' r#raw //:"##;
        let texts: Vec<_> = tokens(ron).map(|(_, span)| &ron[span]).collect();
        let expected = [
            "A",
            "(",
            "b",
            ":",
            r#""\",""#,
            ",",
            r#"/*,/*"*/)*/"#,
            r##"r#"")"#"##,
            ",",
            "'('",
            "r#raw",
            "//:",
        ];
        assert_eq!(texts, expected);
    }
}
