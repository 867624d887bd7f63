//! What a model says that a call does: flows between paths, allocations and calls. Parses what follows a `:`.

use std::fmt;

use super::error::{Fault, nearest};
use super::lexer::{Token, Tokens};
use super::mark::{self, Mark};
use super::name::{ANY_ARRAY, dotted_name};
use super::selector::{Arguments, Range, brackets};

/// Longer paths are refused, since they are compiled by recursion.
const MOST_STEPS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Root {
    This,
    Return,
    Arguments(Arguments),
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
