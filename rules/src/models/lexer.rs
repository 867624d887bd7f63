//! Splits a model file into tokens, and gives the parser a cursor over them.

use std::fmt;

use super::error::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    Quoted(&'a str),
    /// The text between square brackets.
    Brackets(&'a str),
    Mark(&'static str),
    /// The end of a declaration: a line break that does not follow `:`, `;` or `,`, nor precede a condition.
    End,
}

const MARKS: [&str; 16] = ["->", "~>", "!=", "=", "...", "..", ".", ",", ":", ";", "(", ")", "<", ">", "/", "*"];
pub(super) const CONSTRUCTOR: &str = "<init>";
/// The type of a function that keeps its arguments and returns nothing.
pub(super) const RECORDER: &str = "<recorder>";
/// The types of the functions that a model can make. The first returns its first argument.
pub(super) const FUNCTION_TYPES: [&str; 2] = ["<identity>", RECORDER];

impl fmt::Display for Token<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Token::Word(text) | Token::Mark(text) => write!(formatter, "`{text}`"),
            Token::Quoted(text) => write!(formatter, "`\"{text}\"`"),
            Token::Brackets(text) => write!(formatter, "`[{text}]`"),
            Token::End => formatter.write_str("the end of the line"),
        }
    }
}

pub(super) struct Tokens<'a> {
    tokens: Vec<(Token<'a>, u32)>,
    next: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self, Fault> {
        let mut tokens = Vec::new();
        for (text, line) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            let mut rest = text.trim_start();
            if rest.starts_with("if ") || rest.starts_with("unless ") {
                tokens.pop_if(|(token, _)| *token == Token::End);
            }
            while !rest.is_empty() && !rest.starts_with('#') {
                let (token, length) = first_token(rest, line)?;
                tokens.push((token, line));
                rest = rest[length..].trim_start();
            }
            if !matches!(tokens.last(), None | Some((Token::End | Token::Mark(":" | ";" | ","), _))) {
                tokens.push((Token::End, line));
            }
        }
        Ok(Self { tokens, next: 0 })
    }

    pub fn is_finished(&self) -> bool {
        self.next >= self.tokens.len()
    }

    /// The line of the next token.
    pub fn line(&self) -> u32 {
        self.tokens.get(self.next).or(self.tokens.last()).map_or(1, |(_, line)| *line)
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Token<'a> {
        self.tokens.get(self.next + distance).map_or(Token::End, |(token, _)| *token)
    }

    pub fn advance(&mut self) {
        self.next += 1;
    }

    /// Passes the next token if it is `token`.
    pub fn accept(&mut self, token: Token<'_>) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    pub fn accept_mark(&mut self, mark: &'static str) -> bool {
        self.accept(Token::Mark(mark))
    }

    pub fn expect(&mut self, token: Token<'_>, suggestion: &str) -> Result<(), Fault> {
        if self.accept(token) { Ok(()) } else { Err(self.expected(&token.to_string(), suggestion)) }
    }

    pub fn word(&mut self, what: &str, suggestion: &str) -> Result<&'a str, Fault> {
        let Token::Word(word) = self.peek() else { return Err(self.expected(what, suggestion)) };
        self.advance();
        Ok(word)
    }

    /// One or more items, parted by commas.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        let mut items = vec![item(self)?];
        while self.accept_mark(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn expected(&self, what: &str, suggestion: &str) -> Fault {
        Fault::new(self.line(), format!("expected {what}, found {}", self.peek()), suggestion)
    }
}

/// The token that `text` starts with, and its length in bytes.
fn first_token(text: &str, line: u32) -> Result<(Token<'_>, usize), Fault> {
    if let Some(word) = FUNCTION_TYPES.into_iter().chain([CONSTRUCTOR]).find(|word| text.starts_with(word)) {
        return Ok((Token::Word(word), word.len()));
    }
    let is_in_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let enclosed = |close: char| {
        let cause = || format!("`{}` is not closed", &text[..1]);
        let end = text[1..].find(close).ok_or_else(|| Fault::new(line, cause(), format!("add `{close}`")))?;
        Ok(&text[1..=end])
    };
    // A hyphen joins words, as in `sql-injection`.
    let joins = |at: usize| at > 0 && text[at..].starts_with('-') && text[at + 1..].starts_with(char::is_alphabetic);
    let end = text.char_indices().find(|&(at, character)| !is_in_word(character) && !joins(at));
    match end.map_or(text.len(), |(at, _)| at) {
        0 if text.starts_with("=>") => Err(stray_character('=', line)),
        0 if text.starts_with('[') => enclosed(']').map(|inner| (Token::Brackets(inner.trim()), inner.len() + 2)),
        0 if text.starts_with('"') => enclosed('"').map(|inner| (Token::Quoted(inner), inner.len() + 2)),
        0 => match MARKS.iter().find(|mark| text.starts_with(**mark)) {
            Some(mark) => Ok((Token::Mark(mark), mark.len())),
            None => Err(stray_character(text.chars().next().unwrap_or_default(), line)),
        },
        length => Ok((Token::Word(&text[..length]), length)),
    }
}

fn stray_character(character: char, line: u32) -> Fault {
    let suggestion = match character {
        '?' => "write a wildcard as its bound, or as `_`",
        '=' | '~' | '→' => "write `->` for the same value and `~>` for a derived one",
        _ => "put a name that holds it in double quotes, or start a comment with `#`",
    };
    Fault::new(line, format!("unexpected character `{}`", character.escape_debug()), suggestion)
}
