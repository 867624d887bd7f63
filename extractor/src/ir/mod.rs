//! The intermediate representation: one flat three-address code for all languages.
//!
//! A frontend lowers a file to a [`Unit`]. Forms marked *unlinked* stand for names that only the whole project can
//! resolve; the link stage rewrites them into the forms marked *linked*.

mod declaration;
mod instruction;
mod operands;
mod print;
mod spelling;
mod types;
mod verify;

pub use declaration::*;
pub use instruction::*;
pub use print::{FunctionHeader, InstructionText};
pub use types::*;
pub use verify::{VerifyError, verify, verify_linked};

use serde::{Deserialize, Serialize};

/// An interned string.
pub type Name = ustr::Ustr;

macro_rules! identifiers {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

identifiers! {
    /// A file of the linked program.
    UnitId;
    /// An index into [`Unit::functions`].
    FunctionId;
    /// An index into [`Unit::classes`].
    ClassId;
    /// An index into [`Unit::variables`].
    VariableId;
    /// A temporary of one function, assigned by exactly one instruction, which comes before all of its uses.
    Register;
    /// A branch target within one function.
    Label;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FunctionRef(pub UnitId, pub FunctionId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ClassRef(pub UnitId, pub ClassId);

/// A class and an index into its [`Class::fields`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FieldRef(pub ClassRef, pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Language {
    Java,
    JavaScript,
    TypeScript,
    /// TypeScript with JSX, which has a grammar of its own.
    Tsx,
    Python,
}

impl Language {
    pub fn of_path(path: &str) -> Option<Language> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "java" => Some(Language::Java),
            "js" | "jsx" | "mjs" | "cjs" | "es6" => Some(Language::JavaScript),
            "ts" | "mts" | "cts" => Some(Language::TypeScript),
            "tsx" => Some(Language::Tsx),
            "py" | "pyw" | "wsgi" => Some(Language::Python),
            _ => None,
        }
    }

    /// The language of the interpreter that a script's first line names.
    pub fn of_shebang(line: &str) -> Option<Language> {
        let programs = line.strip_prefix("#!")?.split_whitespace().filter_map(|word| word.rsplit('/').next());
        programs.map(|name| name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.')).find_map(|name| {
            match name {
                "java" => Some(Language::Java),
                "node" | "nodejs" => Some(Language::JavaScript),
                "deno" | "bun" | "tsx" | "ts-node" => Some(Language::TypeScript),
                "python" | "pypy" | "uv" => Some(Language::Python),
                _ => None,
            }
        })
    }

    /// Whether it runs as JavaScript, and so shares modules and libraries with it.
    pub fn is_ecmascript(self) -> bool {
        matches!(self, Language::JavaScript | Language::TypeScript | Language::Tsx)
    }

    /// That of its operators, unless static types choose one.
    pub fn arithmetic(self) -> Arithmetic {
        match self {
            Language::Java => Arithmetic::Unknown,
            Language::JavaScript | Language::TypeScript | Language::Tsx => Arithmetic::Coercing,
            Language::Python => Arithmetic::Unbounded,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Language::Java => "java",
            Language::JavaScript => "javascript",
            Language::TypeScript | Language::Tsx => "typescript",
            Language::Python => "python",
        }
    }
}

/// A stretch of source. Lines and columns start at 1, columns count characters, and the end is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}
