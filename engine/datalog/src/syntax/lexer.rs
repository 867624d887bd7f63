//! Splits a file into tokens.

use crate::{Diagnostic, FileId, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Possibly qualified, as in `first.edge`.
    Name,
    Number(u32),
    Text(String),
    /// A keyword with its leading `.` or `#`.
    Directive,
    Punctuation,
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
    /// The `///` lines just before it.
    pub doc: String,
}

pub const DIRECTIVES: [&str; 17] = [
    ".decl",
    ".type",
    ".input",
    ".output",
    ".printsize",
    ".comp",
    ".init",
    ".override",
    ".plan",
    ".include",
    ".once",
    ".pragma",
    ".functor",
    ".limitsize",
    ".lattice",
    ".number_type",
    ".symbol_type",
];

const PAIRS: [&str; 5] = [":-", "<:", "<=", ">=", "!="];
const SINGLES: &str = "()[]{},;:.!=<>+-*/%^|@$";

fn starts_name(character: char) -> bool {
    character.is_ascii_alphabetic() || matches!(character, '_' | '?')
}

fn word_length(text: &str) -> usize {
    text.find(|character: char| !starts_name(character) && !character.is_ascii_digit()).unwrap_or(text.len())
}

pub fn tokenize(file: FileId, text: &str) -> Result<Vec<Token<'_>>, Diagnostic> {
    let mut tokens = Vec::new();
    let mut doc = Vec::new();
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let span = |length: usize| Span { file, start, end: start + length };
        let length = if rest.starts_with("//") {
            let line = rest.lines().next().unwrap_or(rest);
            if let Some(comment) = line.strip_prefix("///").filter(|comment| !comment.starts_with('/')) {
                doc.push(comment.strip_prefix(' ').unwrap_or(comment).trim_end());
            }
            line.len()
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").ok_or_else(|| Diagnostic::error(span(2), "this comment is never closed"))? + 4
        } else {
            let (kind, length) = token(rest, first, span)?;
            tokens.push(Token { kind, text: &rest[..length], span: span(length), doc: doc.join("\n") });
            doc.clear();
            length
        };
        rest = rest[length..].trim_start();
    }
    let end = tokens.last().map_or(0, |token| token.span.end);
    tokens.push(Token { kind: Kind::End, text: "", span: Span { file, start: end, end }, doc: String::new() });
    Ok(tokens)
}

fn token(rest: &str, first: char, span: impl Fn(usize) -> Span) -> Result<(Kind, usize), Diagnostic> {
    let is_directive = |text: &str| text.starts_with('.') && DIRECTIVES.contains(&&text[..1 + word_length(&text[1..])]);
    if starts_name(first) {
        let mut length = word_length(rest);
        while rest[length..].strip_prefix('.').is_some_and(|next| next.starts_with(starts_name)) {
            length += 1 + word_length(&rest[length + 1..]);
        }
        Ok((Kind::Name, length))
    } else if first.is_ascii_digit() {
        number(rest, span)
    } else if first == '"' {
        quoted(rest, span)
    } else if first == '#' || is_directive(rest) {
        Ok((Kind::Directive, 1 + word_length(&rest[1..])))
    } else if PAIRS.iter().any(|pair| rest.starts_with(pair)) {
        Ok((Kind::Punctuation, 2))
    } else if SINGLES.contains(first) {
        Ok((Kind::Punctuation, 1))
    } else {
        Err(Diagnostic::error(span(first.len_utf8()), format!("unexpected character `{}`", first.escape_debug())))
    }
}

fn number(rest: &str, span: impl Fn(usize) -> Span) -> Result<(Kind, usize), Diagnostic> {
    let word = &rest[..word_length(rest)];
    let span = span(word.len());
    if rest[word.len()..].strip_prefix('.').is_some_and(|next| next.starts_with(|digit: char| digit.is_ascii_digit())) {
        return Err(Diagnostic::unsupported(span, "`float` numbers"));
    }
    if word.ends_with('u') {
        return Err(Diagnostic::unsupported(span, "`unsigned` numbers"));
    }
    let value = match word.split_at_checked(2) {
        Some(("0x", digits)) => u32::from_str_radix(digits, 16),
        Some(("0b", digits)) => u32::from_str_radix(digits, 2),
        _ => word.parse(),
    };
    let value = value.map_err(|_| Diagnostic::error(span, format!("`{word}` is not a 32-bit number")))?;
    Ok((Kind::Number(value), word.len()))
}

fn quoted(rest: &str, span: impl Fn(usize) -> Span) -> Result<(Kind, usize), Diagnostic> {
    let mut text = String::new();
    let mut characters = rest.char_indices().skip(1);
    while let Some((offset, character)) = characters.next() {
        match character {
            '"' => return Ok((Kind::Text(text), offset + 1)),
            '\n' => break,
            '\\' => match characters.next().map(|(_, escaped)| escaped) {
                Some('n') => text.push('\n'),
                Some('r') => text.push('\r'),
                Some('t') => text.push('\t'),
                Some(escaped @ ('"' | '\\')) => text.push(escaped),
                // Other escapes are left for regular expressions to read.
                Some(other) => text.extend(['\\', other]),
                None => break,
            },
            _ => text.push(character),
        }
    }
    Err(Diagnostic::error(span(1), "this string is never closed"))
}
