//! What stands in brackets: positions, ranges of them and keywords.

use std::fmt;

use super::error::Fault;
use super::lexer::{Token, Tokens};

/// The upper end of an open range.
pub(super) const UNBOUNDED: i32 = i32::MAX;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub first: i32,
    pub last: i32,
}

/// The arguments at some positions, those with a keyword, or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Arguments {
    pub positions: Option<Range>,
    /// A name, `*` for each keyword argument, or `**` for a dictionary of them all.
    pub keyword: Option<String>,
}

impl Range {
    pub const ANY: Self = Self { first: 0, last: UNBOUNDED };

    pub fn only(number: i32) -> Self {
        Self { first: number, last: number }
    }

    /// Reads `1`, `1..` or `1..3`.
    pub fn parse(text: &str, line: u32) -> Result<Self, Fault> {
        let number = |text: &str| text.trim().parse::<u8>().ok().map(i32::from);
        let ends = match text.split_once("..") {
            None => number(text).zip(number(text)),
            Some((first, "")) => number(first).zip(Some(UNBOUNDED)),
            Some((first, last)) => number(first).zip(number(last)),
        };
        ends.filter(|(first, last)| first <= last).map(|(first, last)| Self { first, last }).ok_or_else(|| {
            let cause = format!("`{text}` is neither a number up to 255 nor a rising range");
            Fault::new(line, cause, "write it like `1`, `1..` or `1..3`")
        })
    }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last {
            UNBOUNDED => write!(formatter, "{}..", self.first),
            last if last == self.first => write!(formatter, "{last}"),
            last => write!(formatter, "{}..{last}", self.first),
        }
    }
}

impl Arguments {
    pub fn at(position: i32) -> Self {
        Self { positions: Some(Range::only(position)), keyword: None }
    }

    /// Reads `1..`, `key` or `1, key`.
    pub fn parse(text: &str, line: u32) -> Result<Self, Fault> {
        let is_keyword = |text: &str| {
            let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
            let starts_name = |character: char| is_in_name(character) && !character.is_numeric();
            matches!(text, "*" | "**") || (text.starts_with(starts_name) && text.chars().all(is_in_name))
        };
        let (positions, keyword) = match text.split_once(',') {
            Some((positions, keyword)) if is_keyword(keyword.trim()) => (Some(positions.trim()), Some(keyword.trim())),
            Some(_) => {
                let cause = format!("`{text}` is not a position followed by a keyword");
                return Err(Fault::new(line, cause, "write it like `Argument[1, key]`, or list several paths"));
            }
            None if is_keyword(text) => (None, Some(text)),
            None => (Some(text), None),
        };
        let positions = positions.map(|positions| Range::parse(positions, line)).transpose()?;
        Ok(Self { positions, keyword: keyword.map(str::to_owned) })
    }
}

impl fmt::Display for Arguments {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.positions.iter().map(Range::to_string).chain(self.keyword.clone()).collect();
        write!(formatter, "Argument[{}]", parts.join(", "))
    }
}

pub(super) fn brackets<'a>(tokens: &mut Tokens<'a>, example: &str) -> Result<&'a str, Fault> {
    match tokens.peek() {
        Token::Brackets(text) if !text.is_empty() => {
            tokens.advance();
            Ok(text)
        }
        _ => Err(tokens.expected("a selector in brackets", &format!("write it like `{example}`"))),
    }
}
