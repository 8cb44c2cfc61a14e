//! Finding `#include` lines, which takes just enough of Lua's syntax to pass over strings and comments.

use std::ops::Range;

pub struct Directive<'a> {
    /// Without the line feed.
    pub line: Range<usize>,
    /// P8SCII.
    pub name: &'a [u8],
    pub tab: Option<usize>,
}

/// The first directive at or after `start`, which is the start of a line and outside any string or comment.
pub fn find(code: &[u8], start: usize) -> Option<Directive<'_>> {
    let mut position = start;
    while position < code.len() {
        let rest = &code[position..];
        if position == start || code[position - 1] == b'\n' {
            let line = &rest[..line_length(rest)];
            if let Some((name, tab)) = parse(line) {
                return Some(Directive { line: position..position + line.len(), name, tab });
            }
        }
        position += match rest {
            [b'-', b'-', comment @ ..] => 2 + long_bracket_length(comment).unwrap_or_else(|| line_length(comment)),
            [b'/', b'/', ..] => line_length(rest),
            [b'"' | b'\'', ..] => quoted_length(rest),
            _ => long_bracket_length(rest).unwrap_or(1),
        };
    }
    None
}

fn parse(line: &[u8]) -> Option<(&[u8], Option<usize>)> {
    const KEYWORD: &[u8] = b"#include";
    let (keyword, rest) = line.trim_ascii().split_at_checked(KEYWORD.len())?;
    if !keyword.eq_ignore_ascii_case(KEYWORD) || !rest.first()?.is_ascii_whitespace() {
        return None;
    }
    Some(match rest.trim_ascii() {
        [name @ .., b':', digit] if digit.is_ascii_hexdigit() => {
            (name, char::from(*digit).to_digit(16).map(|tab| tab as usize))
        }
        name => (name, None),
    })
}

fn line_length(text: &[u8]) -> usize {
    text.iter().position(|&byte| byte == b'\n').unwrap_or(text.len())
}

/// Of `[[...]]` or `[=[...]=]`, if `text` begins with one. One that is never closed takes all the rest.
fn long_bracket_length(text: &[u8]) -> Option<usize> {
    let level_before = |bracket: u8, text: &[u8]| {
        let level = text.iter().take_while(|&&byte| byte == b'=').count();
        (text.get(level) == Some(&bracket)).then_some(level)
    };
    let level = level_before(b'[', text.strip_prefix(b"[")?)?;
    let closes = |&index: &usize| text[index] == b']' && level_before(b']', &text[index + 1..]) == Some(level);
    Some((level + 2..text.len()).find(closes).map_or(text.len(), |index| index + level + 2))
}

/// Of the string that `text` begins with. One that is never closed ends with its line.
fn quoted_length(text: &[u8]) -> usize {
    let mut length = 1;
    loop {
        length += match &text[length..] {
            [] | [b'\n', ..] => return length,
            [quote, ..] if *quote == text[0] => return length + 1,
            [b'\\', b'z', rest @ ..] => 2 + rest.len() - rest.trim_ascii_start().len(),
            [b'\\', _, ..] => 2,
            _ => 1,
        };
    }
}
