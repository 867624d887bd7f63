//! The names of types, modules and members.

use super::error::Fault;
use super::lexer::{Token, Tokens};

/// The type that the facts give to every array, where calls go by type.
pub(super) const ANY_ARRAY: &str = "<array>";

pub(super) fn dotted_name(tokens: &mut Tokens<'_>, what: &str) -> Result<String, Fault> {
    let mut name = String::new();
    loop {
        match tokens.peek() {
            Token::Word(part) | Token::Quoted(part) if !part.is_empty() => name.push_str(part),
            _ => {
                return Err(tokens.expected(what, "a name is a word or text in double quotes; comments start with `#`"));
            }
        }
        tokens.advance();
        if tokens.ahead(1) == Token::Mark("*") || !tokens.accept_mark(".") {
            return Ok(name);
        }
        name.push('.');
    }
}
