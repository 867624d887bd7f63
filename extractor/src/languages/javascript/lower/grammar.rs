//! Translates a grammar's numbers for node kinds and fields into the enums that lowering dispatches on.

use crate::ir::{BinaryOperator, UnaryOperator};
use crate::kit::Language;
use crate::kit::lower::ShortCircuit;
use crate::languages::javascript::LANGUAGES;
use std::num::NonZeroU16;
use std::sync::OnceLock;

static GRAMMARS: [OnceLock<Grammar>; LANGUAGES.len()] = [const { OnceLock::new() }; LANGUAGES.len()];

pub struct Grammar {
    pub language: tree_sitter::Language,
    symbols: Vec<Symbol>,
    fields: Vec<Field>,
}

/// What a node of the grammar becomes in a [`super::tree::Tree`].
#[derive(Clone, Copy)]
pub enum Symbol {
    Node(Kind),
    /// A keyword or sign, which is noted on its parent: as the operator if it is in that field, else as a mark.
    Token(Option<Mark>, Option<Operator>),
    Comma,
    Comment,
    /// Has no meaning at run time, or is read from its parent's text.
    Dropped,
}

/// Expressions come first, then statements, then the parts of either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Array,
    ArrowFunction,
    Assignment,
    Await,
    Binary,
    Call,
    ClassExpression,
    CompoundAssignment,
    Conditional,
    False,
    FunctionExpression,
    Identifier,
    JsxElement,
    JsxSelfClosingElement,
    Member,
    MetaProperty,
    New,
    Null,
    Number,
    Object,
    Parenthesized,
    Regex,
    Sequence,
    String,
    Subscript,
    Super,
    Template,
    This,
    True,
    Unary,
    Update,
    Yield,

    Block,
    Break,
    ClassDeclaration,
    Continue,
    DoWhile,
    Enum,
    Export,
    ExpressionStatement,
    For,
    ForEach,
    FunctionDeclaration,
    If,
    Import,
    /// `import a = b.c`, or the `a = require("b")` of an import.
    ImportAlias,
    Labeled,
    LexicalDeclaration,
    /// A namespace declaration.
    Module,
    Return,
    Switch,
    Throw,
    Try,
    VarDeclaration,
    While,
    With,

    ArrayPattern,
    ComputedName,
    Declarator,
    Decorator,
    DefaultPattern,
    Error,
    ExportClause,
    FieldDefinition,
    /// A node that only holds its children, which its parent knows how to read.
    Group,
    Heritage,
    /// An array's missing item.
    Hole,
    ImportClause,
    ImportKeyword,
    JsxAttribute,
    JsxExpression,
    JsxNamespaceName,
    Method,
    NamedImports,
    Namespace,
    ObjectPattern,
    Pair,
    PairPattern,
    /// In TypeScript, a pattern with its decorators, modifiers and default.
    Parameter,
    PropertyName,
    RestPattern,
    Spread,
    StaticBlock,
}

impl Kind {
    pub fn is_expression(self) -> bool {
        self as u8 <= Kind::Yield as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    None,
    Alias,
    Alternative,
    Argument,
    Arguments,
    Attribute,
    Body,
    CloseTag,
    Condition,
    Consequence,
    Declaration,
    Finalizer,
    /// What a call or `new` invokes.
    Function,
    Handler,
    Increment,
    Index,
    Initializer,
    Label,
    Left,
    /// A declared name, or a property's key.
    Name,
    Object,
    OpenTag,
    Operator,
    Parameter,
    Parameters,
    Right,
    Source,
    Value,
}

/// A keyword or sign among a node's direct children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Async,
    Await,
    Default,
    Equals,
    Get,
    /// `let`, `const` or `using`.
    Lexical,
    New,
    Optional,
    /// The operator comes before its operand.
    Prefix,
    /// A modifier that makes a parameter a field too.
    Property,
    Set,
    Star,
    Static,
    /// One token, when a line ends after `static get`.
    StaticGet,
    Var,
}

/// An operator. A compound assignment has that of the operation that it applies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Binary(BinaryOperator),
    Unary(UnaryOperator),
    ShortCircuit(ShortCircuit),
    Delete,
    Void,
}

impl Grammar {
    pub fn of(language: Language) -> &'static Grammar {
        let index = LANGUAGES.iter().position(|own| *own == language).unwrap_or_default();
        GRAMMARS[index].get_or_init(|| Grammar::new((language.grammar)()))
    }

    fn new(language: tree_sitter::Language) -> Grammar {
        let symbol = |id: u16| match language.node_kind_for_id(id).unwrap_or_default() {
            name if language.node_kind_is_named(id) => named_symbol(name),
            "," => Symbol::Comma,
            text => Symbol::Token(mark(text), operator(text)),
        };
        let field = |id: u16| field(language.field_name_for_id(id).unwrap_or_default());
        let symbols = (0..language.node_kind_count() as u16).map(symbol).collect();
        let fields = (1..=language.field_count() as u16).map(field).collect();
        Grammar { language, symbols, fields }
    }

    pub fn symbol(&self, id: u16) -> Symbol {
        // The number of an error node lies outside every grammar's own.
        self.symbols.get(usize::from(id)).copied().unwrap_or(Symbol::Node(Kind::Error))
    }

    pub fn field(&self, id: Option<NonZeroU16>) -> Field {
        id.map_or(Field::None, |id| self.fields[usize::from(id.get()) - 1])
    }
}

/// Whether a kind of TypeScript's nodes only describes types. They reach the parser in files with syntax errors.
fn is_type_only(name: &str) -> bool {
    ["_type", "_signature", "_annotation"].iter().any(|suffix| name.ends_with(suffix))
        || matches!(
            name,
            "ambient_declaration"
                | "implements_clause"
                | "interface_declaration"
                | "nested_type_identifier"
                | "type_alias_declaration"
                | "type_arguments"
                | "type_parameters"
                | "type_query"
        )
}

fn named_symbol(name: &str) -> Symbol {
    Symbol::Node(match name {
        "comment" => return Symbol::Comment,
        "html_comment" | "hash_bang_line" | "empty_statement" | "debugger_statement" => {
            return Symbol::Dropped;
        }
        "import_attribute"
        | "string_fragment"
        | "escape_sequence"
        | "regex_pattern"
        | "regex_flags"
        | "jsx_text"
        | "html_character_reference" => return Symbol::Dropped,
        "optional_chain" => return Symbol::Token(Some(Mark::Optional), None),
        "accessibility_modifier" | "override_modifier" => return Symbol::Token(Some(Mark::Property), None),
        _ if is_type_only(name) => return Symbol::Dropped,

        // Each of these means its first part.
        "as_expression"
        | "extends_clause"
        | "instantiation_expression"
        | "non_null_expression"
        | "satisfies_expression"
        | "type_assertion" => Kind::Parenthesized,
        "array" => Kind::Array,
        "arrow_function" => Kind::ArrowFunction,
        "assignment_expression" => Kind::Assignment,
        "augmented_assignment_expression" => Kind::CompoundAssignment,
        "await_expression" => Kind::Await,
        "binary_expression" => Kind::Binary,
        "call_expression" => Kind::Call,
        "class" => Kind::ClassExpression,
        "false" => Kind::False,
        "function_expression" | "generator_function" => Kind::FunctionExpression,
        "identifier"
        | "type_identifier"
        | "undefined"
        | "shorthand_property_identifier"
        | "shorthand_property_identifier_pattern" => Kind::Identifier,
        "jsx_element" => Kind::JsxElement,
        "jsx_self_closing_element" => Kind::JsxSelfClosingElement,
        "member_expression" | "nested_identifier" => Kind::Member,
        "meta_property" => Kind::MetaProperty,
        "new_expression" => Kind::New,
        "null" => Kind::Null,
        "number" => Kind::Number,
        "object" => Kind::Object,
        "parenthesized_expression" => Kind::Parenthesized,
        "regex" => Kind::Regex,
        "sequence_expression" => Kind::Sequence,
        "string" => Kind::String,
        "subscript_expression" => Kind::Subscript,
        "super" => Kind::Super,
        "template_string" => Kind::Template,
        "ternary_expression" => Kind::Conditional,
        "this" => Kind::This,
        "true" => Kind::True,
        "unary_expression" => Kind::Unary,
        "update_expression" => Kind::Update,
        "yield_expression" => Kind::Yield,

        "break_statement" => Kind::Break,
        "class_declaration" | "abstract_class_declaration" => Kind::ClassDeclaration,
        "continue_statement" => Kind::Continue,
        "do_statement" => Kind::DoWhile,
        "enum_declaration" => Kind::Enum,
        "export_statement" => Kind::Export,
        "expression_statement" => Kind::ExpressionStatement,
        "for_in_statement" => Kind::ForEach,
        "for_statement" => Kind::For,
        "function_declaration" | "generator_function_declaration" => Kind::FunctionDeclaration,
        "if_statement" => Kind::If,
        "import_alias" | "import_require_clause" => Kind::ImportAlias,
        "import_statement" => Kind::Import,
        "internal_module" | "module" => Kind::Module,
        "labeled_statement" => Kind::Labeled,
        "lexical_declaration" | "using_declaration" => Kind::LexicalDeclaration,
        "return_statement" => Kind::Return,
        "statement_block" => Kind::Block,
        "switch_statement" => Kind::Switch,
        "throw_statement" => Kind::Throw,
        "try_statement" => Kind::Try,
        "variable_declaration" => Kind::VarDeclaration,
        "while_statement" => Kind::While,
        "with_statement" => Kind::With,

        "array_pattern" => Kind::ArrayPattern,
        "assignment_pattern" | "object_assignment_pattern" => Kind::DefaultPattern,
        "class_heritage" => Kind::Heritage,
        "class_static_block" => Kind::StaticBlock,
        "computed_property_name" => Kind::ComputedName,
        "decorator" => Kind::Decorator,
        "export_clause" => Kind::ExportClause,
        "field_definition" | "public_field_definition" => Kind::FieldDefinition,
        "import" => Kind::ImportKeyword,
        "import_clause" => Kind::ImportClause,
        "jsx_attribute" => Kind::JsxAttribute,
        "jsx_expression" => Kind::JsxExpression,
        "jsx_namespace_name" => Kind::JsxNamespaceName,
        "method_definition" => Kind::Method,
        "named_imports" => Kind::NamedImports,
        "namespace_export" | "namespace_import" => Kind::Namespace,
        "object_pattern" => Kind::ObjectPattern,
        "optional_parameter" | "required_parameter" => Kind::Parameter,
        "pair" | "enum_assignment" => Kind::Pair,
        "pair_pattern" => Kind::PairPattern,
        "property_identifier" | "private_property_identifier" | "statement_identifier" => Kind::PropertyName,
        "rest_pattern" => Kind::RestPattern,
        "spread_element" => Kind::Spread,
        "variable_declarator" => Kind::Declarator,
        _ => Kind::Group,
    })
}

fn field(name: &str) -> Field {
    match name {
        "alias" => Field::Alias,
        "alternative" => Field::Alternative,
        "argument" => Field::Argument,
        "arguments" => Field::Arguments,
        "attribute" => Field::Attribute,
        "body" => Field::Body,
        "close_tag" => Field::CloseTag,
        "condition" => Field::Condition,
        "consequence" => Field::Consequence,
        "declaration" => Field::Declaration,
        "finalizer" => Field::Finalizer,
        "function" | "constructor" => Field::Function,
        "handler" => Field::Handler,
        "increment" => Field::Increment,
        "index" => Field::Index,
        "initializer" => Field::Initializer,
        "label" => Field::Label,
        "left" | "pattern" => Field::Left,
        "name" | "key" | "property" => Field::Name,
        "object" => Field::Object,
        "open_tag" => Field::OpenTag,
        "operator" => Field::Operator,
        "parameter" => Field::Parameter,
        "parameters" => Field::Parameters,
        "right" => Field::Right,
        "source" => Field::Source,
        "value" => Field::Value,
        _ => Field::None,
    }
}

fn mark(text: &str) -> Option<Mark> {
    Some(match text {
        "async" => Mark::Async,
        "await" => Mark::Await,
        "default" => Mark::Default,
        "=" => Mark::Equals,
        "get" => Mark::Get,
        "let" | "const" | "using" => Mark::Lexical,
        "new" => Mark::New,
        "?." => Mark::Optional,
        "readonly" => Mark::Property,
        "set" => Mark::Set,
        "*" => Mark::Star,
        "static" => Mark::Static,
        "static get" => Mark::StaticGet,
        "var" => Mark::Var,
        _ => return None,
    })
}

fn operator(text: &str) -> Option<Operator> {
    Some(Operator::Binary(match text {
        "&&" | "&&=" => return Some(Operator::ShortCircuit(ShortCircuit::And)),
        "||" | "||=" => return Some(Operator::ShortCircuit(ShortCircuit::Or)),
        "??" | "??=" => return Some(Operator::ShortCircuit(ShortCircuit::Coalesce)),
        "!" => return Some(Operator::Unary(UnaryOperator::Not)),
        "~" => return Some(Operator::Unary(UnaryOperator::Complement)),
        "typeof" => return Some(Operator::Unary(UnaryOperator::TypeOf)),
        "delete" => return Some(Operator::Delete),
        "void" => return Some(Operator::Void),
        "+" | "+=" | "++" => BinaryOperator::Add,
        "-" | "-=" | "--" => BinaryOperator::Subtract,
        "*" | "*=" => BinaryOperator::Multiply,
        "/" | "/=" => BinaryOperator::Divide,
        "%" | "%=" => BinaryOperator::Remainder,
        "**" | "**=" => BinaryOperator::Power,
        "<<" | "<<=" => BinaryOperator::ShiftLeft,
        ">>" | ">>=" => BinaryOperator::ShiftRight,
        ">>>" | ">>>=" => BinaryOperator::ShiftRightUnsigned,
        "&" | "&=" => BinaryOperator::BitAnd,
        "|" | "|=" => BinaryOperator::BitOr,
        "^" | "^=" => BinaryOperator::BitXor,
        "===" => BinaryOperator::Equal,
        "!==" => BinaryOperator::NotEqual,
        "==" => BinaryOperator::LooselyEqual,
        "!=" => BinaryOperator::LooselyNotEqual,
        "<" => BinaryOperator::Less,
        "<=" => BinaryOperator::LessOrEqual,
        ">" => BinaryOperator::Greater,
        ">=" => BinaryOperator::GreaterOrEqual,
        "in" => BinaryOperator::In,
        "instanceof" => BinaryOperator::InstanceOf,
        _ => return None,
    }))
}
