//! Translates the grammar's numbers for node kinds into the enums that lowering dispatches on.

use crate::ir::BinaryOperator;
use std::sync::LazyLock;

pub static PYTHON: LazyLock<Grammar> = LazyLock::new(Grammar::new);

pub struct Grammar {
    pub language: tree_sitter::Language,
    symbols: Vec<Symbol>,
}

/// What a node of the grammar becomes in a [`super::tree::Tree`].
#[derive(Clone, Copy)]
pub enum Symbol {
    Node(Kind),
    /// A keyword or sign, which is noted on its parent.
    Mark(Mark),
    /// Has no meaning at run time, or is read from its parent's text.
    Dropped,
}

/// Expressions come first, then statements, then the parts of either. A comment lists the children in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Object, name.
    Attribute,
    Await,
    /// Operand, sign, operand.
    Binary,
    /// Operand, sign, operand.
    Boolean,
    /// Callee, then arguments or a generator expression.
    Call,
    /// Operands with signs between them.
    Comparison,
    Concatenation,
    /// Value, condition, other value.
    Conditional,
    Dictionary,
    DictionaryComprehension,
    Ellipsis,
    False,
    Generator,
    Identifier,
    /// Parameters if there are any, body.
    Lambda,
    List,
    ListComprehension,
    None,
    Not,
    Number,
    Parenthesized,
    Set,
    SetComprehension,
    Slice,
    /// The interpolations.
    String,
    /// Object, keys.
    Subscript,
    True,
    Tuple,
    /// Sign, operand.
    Unary,
    Walrus,
    Yield,

    Assert,
    /// Target, annotation if there is one, value if there is one.
    Assignment,
    Block,
    Break,
    Class,
    /// Target, sign, value.
    CompoundAssignment,
    Continue,
    Decorated,
    Delete,
    ExpressionStatement,
    /// Target, iterable, block, `else`.
    For,
    Function,
    FutureImport,
    Global,
    If,
    Import,
    ImportFrom,
    Match,
    Nonlocal,
    /// `print` and `exec` as Python 2 has them.
    OldStatement,
    Raise,
    Return,
    Try,
    TypeAlias,
    While,
    With,

    Annotation,
    Arguments,
    /// A value, a pattern or an imported name, then its target.
    As,
    Case,
    ClassPattern,
    /// Between the bounds of a slice.
    Colon,
    /// The `!r` of an interpolation.
    Conversion,
    Decorator,
    DictionaryPattern,
    DottedName,
    DoubleStar,
    Elif,
    Else,
    Error,
    Except,
    Finally,
    ForClause,
    FormatSpecifier,
    /// A name, then type arguments.
    GenericType,
    /// Has no meaning but that of its children.
    Group,
    IfClause,
    Interpolation,
    /// A name, then its argument or pattern.
    Keyword,
    /// Stands for a child that the parser invented, or that is absent.
    Missing,
    Pair,
    /// A name, annotation if there is one, default if there is one.
    Parameter,
    Parameters,
    /// The `/` among parameters.
    PositionalEnd,
    Sign(Sign),
    /// Without a child, it is the `*` among parameters or in an import.
    Star,
    TypeList,
    UnionPattern,
    UnionType,
    Wildcard,
    /// A wrapper, which the tree leaves out for its only child.
    Wrapper,
}

impl Kind {
    pub fn is_expression(self) -> bool {
        use Kind::*;
        self.is_comprehension()
            || self.is_constant()
            || self.starts_with_operand()
            || matches!(self, Await | Concatenation | Dictionary | Identifier | Lambda | List | Not | Parenthesized)
            || matches!(self, Set | Slice | String | Tuple | Unary | Walrus | Yield)
    }

    pub fn is_comprehension(self) -> bool {
        matches!(
            self,
            Kind::ListComprehension | Kind::SetComprehension | Kind::DictionaryComprehension | Kind::Generator
        )
    }

    fn is_constant(self) -> bool {
        matches!(self, Kind::Ellipsis | Kind::False | Kind::None | Kind::Number | Kind::True)
    }

    pub fn starts_with_operand(self) -> bool {
        use Kind::*;
        matches!(self, Attribute | Binary | Boolean | Call | Comparison | Conditional | Subscript)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Binary(BinaryOperator),
    And,
    Or,
    NotIn,
    Complement,
}

#[derive(Clone, Copy)]
pub enum Mark {
    As,
    Async,
    Comma,
    Equals,
    From,
}

impl Grammar {
    fn new() -> Grammar {
        let language = tree_sitter::Language::from(tree_sitter_python::LANGUAGE);
        let symbol = |id: u16| {
            let name = language.node_kind_for_id(id).unwrap_or_default();
            if language.node_kind_is_named(id) { named(name) } else { token(name) }
        };
        Grammar { symbols: (0..language.node_kind_count() as u16).map(symbol).collect(), language }
    }

    /// The number of error nodes lies outside the table.
    pub fn symbol(&self, id: u16) -> Symbol {
        self.symbols.get(usize::from(id)).copied().unwrap_or(Symbol::Node(Kind::Error))
    }
}

fn named(name: &str) -> Symbol {
    Symbol::Node(match name {
        "comment" | "line_continuation" | "pass_statement" | "import_prefix" => return Symbol::Dropped,
        "string_start" | "string_content" | "string_end" => return Symbol::Dropped,

        "attribute" | "member_type" => Kind::Attribute,
        "await" => Kind::Await,
        "binary_operator" | "complex_pattern" => Kind::Binary,
        "boolean_operator" => Kind::Boolean,
        "call" => Kind::Call,
        "comparison_operator" => Kind::Comparison,
        "concatenated_string" => Kind::Concatenation,
        "conditional_expression" => Kind::Conditional,
        "dictionary" => Kind::Dictionary,
        "dictionary_comprehension" => Kind::DictionaryComprehension,
        "ellipsis" => Kind::Ellipsis,
        "false" => Kind::False,
        "generator_expression" => Kind::Generator,
        "identifier" => Kind::Identifier,
        "integer" | "float" => Kind::Number,
        "lambda" => Kind::Lambda,
        "list" | "list_pattern" => Kind::List,
        "list_comprehension" => Kind::ListComprehension,
        "named_expression" => Kind::Walrus,
        "none" => Kind::None,
        "not_operator" => Kind::Not,
        "parenthesized_expression" => Kind::Parenthesized,
        "set" => Kind::Set,
        "set_comprehension" => Kind::SetComprehension,
        "slice" => Kind::Slice,
        "string" => Kind::String,
        "subscript" => Kind::Subscript,
        "true" => Kind::True,
        "tuple" | "tuple_pattern" | "expression_list" | "pattern_list" => Kind::Tuple,
        "unary_operator" => Kind::Unary,
        "yield" => Kind::Yield,

        "assert_statement" => Kind::Assert,
        "assignment" => Kind::Assignment,
        "augmented_assignment" => Kind::CompoundAssignment,
        "block" | "module" => Kind::Block,
        "break_statement" => Kind::Break,
        "class_definition" => Kind::Class,
        "continue_statement" => Kind::Continue,
        "decorated_definition" => Kind::Decorated,
        "delete_statement" => Kind::Delete,
        "expression_statement" => Kind::ExpressionStatement,
        "for_statement" => Kind::For,
        "function_definition" => Kind::Function,
        "future_import_statement" => Kind::FutureImport,
        "global_statement" => Kind::Global,
        "if_statement" => Kind::If,
        "import_from_statement" => Kind::ImportFrom,
        "import_statement" => Kind::Import,
        "match_statement" => Kind::Match,
        "nonlocal_statement" => Kind::Nonlocal,
        "print_statement" | "exec_statement" => Kind::OldStatement,
        "raise_statement" => Kind::Raise,
        "return_statement" => Kind::Return,
        "try_statement" => Kind::Try,
        "type_alias_statement" => Kind::TypeAlias,
        "while_statement" => Kind::While,
        "with_statement" => Kind::With,

        "aliased_import" | "as_pattern" => Kind::As,
        "argument_list" => Kind::Arguments,
        "as_pattern_target" | "case_pattern" | "chevron" | "parenthesized_list_splat" | "with_item" => Kind::Wrapper,
        "case_clause" => Kind::Case,
        "class_pattern" => Kind::ClassPattern,
        "decorator" => Kind::Decorator,
        "default_parameter" | "typed_default_parameter" | "typed_parameter" => Kind::Parameter,
        "dict_pattern" => Kind::DictionaryPattern,
        "dictionary_splat" | "dictionary_splat_pattern" => Kind::DoubleStar,
        "dotted_name" => Kind::DottedName,
        "elif_clause" => Kind::Elif,
        "else_clause" => Kind::Else,
        "except_clause" => Kind::Except,
        "finally_clause" => Kind::Finally,
        "for_in_clause" => Kind::ForClause,
        "format_specifier" => Kind::FormatSpecifier,
        "generic_type" => Kind::GenericType,
        "if_clause" => Kind::IfClause,
        "interpolation" | "format_expression" => Kind::Interpolation,
        "keyword_argument" | "keyword_pattern" => Kind::Keyword,
        "list_splat" | "list_splat_pattern" | "splat_pattern" | "splat_type" => Kind::Star,
        "keyword_separator" | "wildcard_import" => Kind::Star,
        "pair" | "constrained_type" => Kind::Pair,
        "parameters" | "lambda_parameters" => Kind::Parameters,
        "positional_separator" => Kind::PositionalEnd,
        "type" => Kind::Annotation,
        "type_conversion" => Kind::Conversion,
        "type_parameter" => Kind::TypeList,
        "union_pattern" => Kind::UnionPattern,
        "union_type" => Kind::UnionType,
        _ => Kind::Group,
    })
}

fn token(text: &str) -> Symbol {
    let sign = |sign| Symbol::Node(Kind::Sign(sign));
    sign(Sign::Binary(match text {
        "as" => return Symbol::Mark(Mark::As),
        "async" => return Symbol::Mark(Mark::Async),
        "," => return Symbol::Mark(Mark::Comma),
        "=" => return Symbol::Mark(Mark::Equals),
        "from" => return Symbol::Mark(Mark::From),
        ":" => return Symbol::Node(Kind::Colon),
        "_" => return Symbol::Node(Kind::Wildcard),
        "and" => return sign(Sign::And),
        "or" => return sign(Sign::Or),
        "not in" => return sign(Sign::NotIn),
        "~" => return sign(Sign::Complement),
        "+" | "+=" => BinaryOperator::Add,
        "-" | "-=" => BinaryOperator::Subtract,
        "*" | "*=" => BinaryOperator::Multiply,
        "/" | "/=" => BinaryOperator::Divide,
        "//" | "//=" => BinaryOperator::FloorDivide,
        "@" | "@=" => BinaryOperator::MatrixMultiply,
        "%" | "%=" => BinaryOperator::Remainder,
        "**" | "**=" => BinaryOperator::Power,
        "<<" | "<<=" => BinaryOperator::ShiftLeft,
        ">>" | ">>=" => BinaryOperator::ShiftRight,
        "&" | "&=" => BinaryOperator::BitAnd,
        "|" | "|=" => BinaryOperator::BitOr,
        "^" | "^=" => BinaryOperator::BitXor,
        "is" => BinaryOperator::Equal,
        "is not" => BinaryOperator::NotEqual,
        "==" => BinaryOperator::LooselyEqual,
        "!=" | "<>" => BinaryOperator::LooselyNotEqual,
        "<" => BinaryOperator::Less,
        "<=" => BinaryOperator::LessOrEqual,
        ">" => BinaryOperator::Greater,
        ">=" => BinaryOperator::GreaterOrEqual,
        "in" => BinaryOperator::In,
        _ => return Symbol::Dropped,
    }))
}
