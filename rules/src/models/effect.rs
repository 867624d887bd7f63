//! What a model says that a call does: flows between paths, allocations and calls. Parses what follows a `:`.

use std::fmt;

use super::error::{Fault, nearest};
use super::lexer::{Token, Tokens};
use super::mark::{self, Mark};
use super::parser::dotted_name;
use super::scope::ANY_ARRAY;

/// The upper end of an open range.
pub(super) const UNBOUNDED: i32 = i32::MAX;
/// Longer paths are refused, since they are compiled by recursion.
const MOST_STEPS: usize = 16;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub first: i32,
    pub last: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Root {
    This,
    Return,
    Arguments(Arguments),
}

/// The arguments at some positions, those with a keyword, or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Arguments {
    pub positions: Option<Range>,
    /// A name, `*` for each keyword argument, or `**` for a dictionary of them all.
    pub keyword: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Item,
    Key,
    /// What a Python loop yields.
    Each,
    Field(String),
    /// The item whose key is this argument.
    At(i32),
    Parameter(i32),
    /// `Parameter[0..]`.
    Parameters,
    Receiver,
    Return,
    Prototype,
    Properties,
}

#[derive(Clone, Debug)]
pub(super) struct Path {
    pub root: Root,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(super) struct Effect {
    pub line: u32,
    pub kind: EffectKind,
}

#[derive(Clone, Debug)]
pub(super) enum EffectKind {
    /// `from -> to`.
    Copy { from: Vec<Path>, to: Vec<Path> },
    /// `from ~> to`.
    Derive { from: Vec<Path>, to: Vec<Path> },
    /// `new Type -> to`.
    New { type_name: Option<String>, to: Path },
    /// `call callee`.
    Call { callees: Vec<Path> },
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

/// A path or one of its prefixes.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub root: &'a Root,
    pub steps: &'a [Step],
}

impl Path {
    pub fn place(&self) -> Place<'_> {
        Place { root: &self.root, steps: &self.steps }
    }
}

impl<'a> Place<'a> {
    pub fn split_last(self) -> Option<(Self, &'a Step)> {
        self.steps.split_last().map(|(last, steps)| (Self { root: self.root, steps }, last))
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.root {
            Root::This => formatter.write_str("This"),
            Root::Return => formatter.write_str("Return"),
            Root::Arguments(arguments) => arguments.fmt(formatter),
        }?;
        self.steps.iter().try_for_each(|step| match step {
            Step::Item => formatter.write_str(".Item"),
            Step::Key => formatter.write_str(".Key"),
            Step::Each => formatter.write_str(".Each"),
            Step::Field(name) => write!(formatter, ".Field[{name}]"),
            Step::At(index) => write!(formatter, ".At[{index}]"),
            Step::Parameter(index) => write!(formatter, ".Parameter[{index}]"),
            Step::Parameters => formatter.write_str(".Parameter[0..]"),
            Step::Receiver => formatter.write_str(".Receiver"),
            Step::Return => formatter.write_str(".Return"),
            Step::Prototype => formatter.write_str(".Prototype"),
            Step::Properties => formatter.write_str(".Properties"),
        })
    }
}

/// Parses effects and marks, parted by `;`. Marks alone say nothing of flows, while `none` says that there are none.
pub(super) fn parse_effects(tokens: &mut Tokens<'_>) -> Result<(Option<Vec<Effect>>, Vec<Mark>), Fault> {
    let has_none = tokens.accept(Token::Word("none"));
    let (mut effects, mut marks) = (has_none.then(Vec::new), Vec::new());
    let mut goes_on = !has_none || tokens.accept_mark(";");
    while goes_on {
        match tokens.peek() {
            Token::Word(keyword) if mark::KEYWORDS.contains(&keyword) => marks.push(mark::parse(keyword, tokens)?),
            _ if has_none => return Err(tokens.expected("a mark", "`none` cannot stand beside a flow")),
            _ => effects.get_or_insert_default().push(Effect { line: tokens.line(), kind: effect(tokens)? }),
        }
        goes_on = tokens.accept_mark(";");
    }
    Ok((effects, marks))
}

fn effect(tokens: &mut Tokens<'_>) -> Result<EffectKind, Fault> {
    if tokens.accept(Token::Word("call")) {
        return Ok(EffectKind::Call { callees: tokens.list(path)? });
    }
    if tokens.accept(Token::Word("new")) {
        let is_named = matches!(tokens.peek(), Token::Word(_));
        let mut type_name = is_named.then(|| dotted_name(tokens, "a type")).transpose()?;
        while is_named && tokens.accept(Token::Brackets("")) {
            type_name = Some(ANY_ARRAY.to_owned());
        }
        tokens.expect(Token::Mark("->"), "say where the object goes, as in `new ArrayList -> Return`")?;
        return Ok(EffectKind::New { type_name, to: path(tokens)? });
    }
    let from = tokens.list(path)?;
    if tokens.accept_mark("->") {
        Ok(EffectKind::Copy { from, to: tokens.list(path)? })
    } else if tokens.accept_mark("~>") {
        Ok(EffectKind::Derive { from, to: tokens.list(path)? })
    } else {
        Err(tokens.expected("`->` or `~>`", "write `->` for the same value and `~>` for a derived one"))
    }
}

fn path(tokens: &mut Tokens<'_>) -> Result<Path, Fault> {
    let line = tokens.line();
    let root = match tokens.word("a path", "write a flow like `Argument[0] -> Return`, or `none`")? {
        "This" => Root::This,
        "Return" => Root::Return,
        "Argument" => Root::Arguments(Arguments::parse(brackets(tokens, "Argument[0]")?, line)?),
        word if let Some(keyword) = nearest(word, mark::KEYWORDS.into_iter()) => {
            return Err(Fault::new(line, format!("unknown mark `{word}`"), format!("did you mean `{keyword}`?")));
        }
        word if starts_declaration(tokens) => {
            let suggestion = "write `none` if nothing flows, or drop the `:`, `;` or `,` that ends the line before";
            return Err(Fault::new(line, format!("expected a path, found `{word}`"), suggestion));
        }
        word => return Err(Fault::unknown(line, "start of a path", word, &["This", "Return", "Argument"])),
    };
    let mut steps = Vec::new();
    while tokens.accept_mark(".") {
        steps.push(step(tokens)?);
    }
    if steps.len() > MOST_STEPS {
        return Err(Fault::new(line, format!("a path has over {MOST_STEPS} steps"), "shorten it and use `~>`"));
    }
    Ok(Path { root, steps })
}

/// Whether the word just read begins the next declaration, which a dangling `:` has joined to this one.
fn starts_declaration(tokens: &Tokens<'_>) -> bool {
    matches!(tokens.peek(), Token::Word(_) | Token::Mark(":" | "(" | "/" | "<"))
}

fn step(tokens: &mut Tokens<'_>) -> Result<Step, Fault> {
    const STEPS: [&str; 10] =
        ["Item", "Key", "Each", "Field", "At", "Parameter", "Receiver", "Return", "Prototype", "Properties"];
    let line = tokens.line();
    Ok(match tokens.word("a step", "write one like `.Item` or `.Field[name]`")? {
        "Item" => Step::Item,
        "Key" => Step::Key,
        "Each" => Step::Each,
        "Field" => Step::Field(brackets(tokens, "Field[name]")?.to_owned()),
        "At" => match Range::parse(brackets(tokens, "At[0]")?, line)? {
            Range { first, last } if first == last => Step::At(first),
            _ => return Err(Fault::new(line, "`At` takes one argument as its key", "write it like `At[0]`")),
        },
        "Parameter" => match Range::parse(brackets(tokens, "Parameter[0]")?, line)? {
            Range::ANY => Step::Parameters,
            Range { first, last } if first == last => Step::Parameter(first),
            _ => return Err(Fault::new(line, "the only range of parameters is `0..`", "list them one by one")),
        },
        "Receiver" => Step::Receiver,
        "Return" => Step::Return,
        "Prototype" => Step::Prototype,
        "Properties" => Step::Properties,
        word => return Err(Fault::unknown(line, "step", word, &STEPS)),
    })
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
