//! Values as text and back, with records as `[a, b]` and `nil`.

use hornbeam_datalog::{Column, Primitive, Program};
use hornbeam_extractor::emit::Entities;
use hornbeam_runtime::{Interner, NIL, Value};

/// Keeps the parser well within its stack.
const DEEPEST_RECORD: usize = 10_000;

pub struct Values<'run> {
    pub program: &'run Program,
    pub interner: &'run Interner,
    /// Present if there is a project, without which there are no entities.
    pub entities: Option<&'run Entities>,
}

impl Values<'_> {
    pub fn text(&self, column: &Column, value: Value) -> String {
        let mut text = String::new();
        self.spell(column, value, &mut text);
        text
    }

    pub fn key(&self, entity: Value) -> String {
        match self.interner.child_parts(entity) {
            Some((parent, label)) => format!("{}/{label}", self.key(parent)),
            None => self.entities.expect("entities come from a project").key(entity),
        }
    }

    fn spell(&self, column: &Column, value: Value, out: &mut String) {
        match column.primitive {
            Primitive::Number => *out += &(value as i32).to_string(),
            Primitive::Symbol => *out += self.interner.text(value),
            Primitive::Entity => *out += &self.key(value),
            Primitive::Record => {
                let Some(values) = self.interner.unpack(value) else { return *out += "nil" };
                out.push('[');
                for (index, (field, &value)) in self.program.fields(&column.type_name).iter().zip(values).enumerate() {
                    *out += if index == 0 { "" } else { ", " };
                    self.spell(field, value, out);
                }
                out.push(']');
            }
        }
    }

    /// The value of one whole field of a file.
    pub fn parse(&self, column: &Column, text: &str) -> Result<Value, String> {
        match column.primitive {
            Primitive::Number => match text.trim().parse::<i32>() {
                Ok(number) => Ok(number as Value),
                Err(_) => Err(format!("`{}` needs a 32-bit number, not {text:?}", column.name)),
            },
            Primitive::Symbol => Ok(self.interner.symbol(text)),
            Primitive::Entity => Err(format!("`{}` holds entities, which a file cannot name", column.name)),
            Primitive::Record => match self.part(column, text, 0)? {
                (value, rest) if rest.trim().is_empty() => Ok(value),
                (_, rest) => Err(format!("{rest:?} follows the record `{}`", column.name)),
            },
        }
    }

    /// The record, or field of one, that `text` starts with, and the text after it.
    fn part<'text>(&self, column: &Column, text: &'text str, depth: usize) -> Result<(Value, &'text str), String> {
        let mut text = text.trim_start();
        if column.primitive != Primitive::Record {
            let quoted = text.strip_prefix('"').and_then(|text| text.split_once('"'));
            let (field, rest) = quoted.unwrap_or_else(|| text.split_at(text.find([',', ']']).unwrap_or(text.len())));
            return Ok((self.parse(column, field)?, rest));
        }
        if let Some(rest) = text.strip_prefix("nil") {
            return Ok((NIL, rest));
        }
        if depth == DEEPEST_RECORD {
            return Err(format!("records are nested more than {DEEPEST_RECORD} deep"));
        }
        let skip = |mark: char, text: &'text str| {
            let missing = || format!("a record of type {} needs `{mark}` before {text:?}", column.type_name);
            text.trim_start().strip_prefix(mark).ok_or_else(missing)
        };
        let mut values = Vec::new();
        text = skip('[', text)?;
        for field in self.program.fields(&column.type_name) {
            let (value, rest) = self.part(field, if values.is_empty() { text } else { skip(',', text)? }, depth + 1)?;
            values.push(value);
            text = rest;
        }
        Ok((self.interner.pack(&values), skip(']', text)?))
    }
}
