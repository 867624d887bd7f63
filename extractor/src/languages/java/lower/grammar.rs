//! The grammar's node kinds, tokens and fields as enums, with tables from tree-sitter's numbers.

use crate::ir::BinaryOperator;
use std::sync::LazyLock;
use tree_sitter::Language;

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$inner:meta])* $variant:ident $(= $text:pat)?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            /// Any that lowering has no use for.
            Other,
            $($(#[$inner])* $variant,)*
        }

        impl $name {
            fn from_name(name: &str) -> $name {
                match name {
                    $($($text => $name::$variant,)?)*
                    _ => $name::Other,
                }
            }
        }
    };
}

named! {
    /// What a node is. Kinds that lower alike share a variant.
    Kind {
        Error,
        /// Punctuation or a keyword.
        Token,
        Comment = "line_comment" | "block_comment",
        /// A node that only groups others, which take its place.
        Wrapper = "parenthesized_expression" | "pattern" | "record_pattern_body" | "type_list" | "type_bound"
            | "resource_specification" | "annotation_argument_list" | "enum_body_declarations",
        Program = "program",
        Package = "package_declaration",
        Import = "import_declaration",
        Asterisk = "asterisk",
        Module = "module_declaration",

        Class = "class_declaration",
        Interface = "interface_declaration",
        Enum = "enum_declaration",
        Record = "record_declaration",
        AnnotationType = "annotation_type_declaration",
        ClassBody = "class_body" | "interface_body" | "enum_body" | "annotation_type_body",
        Superclass = "superclass",
        Interfaces = "super_interfaces" | "extends_interfaces",
        EnumConstant = "enum_constant",
        Variables = "field_declaration" | "constant_declaration" | "local_variable_declaration",
        Declarator = "variable_declarator",
        Method = "method_declaration" | "annotation_type_element_declaration",
        Constructor = "constructor_declaration",
        CompactConstructor = "compact_constructor_declaration",
        StaticInitializer = "static_initializer",
        Parameters = "formal_parameters" | "inferred_parameters",
        Parameter = "formal_parameter",
        VariadicParameter = "spread_parameter",
        Modifiers = "modifiers",
        Modifier = "modifier" | "visibility",
        Annotation = "annotation" | "marker_annotation",
        ElementPair = "element_value_pair",
        ElementArray = "element_value_array_initializer",

        PrimitiveType = "void_type" | "integral_type" | "floating_point_type" | "boolean_type",
        GenericType = "generic_type",
        ArrayType = "array_type",
        AnnotatedType = "annotated_type",
        Wildcard = "wildcard",
        Dimensions = "dimensions",
        TypeArguments = "type_arguments",
        TypeParameters = "type_parameters",
        TypeParameter = "type_parameter",

        Block = "block" | "constructor_body",
        ExpressionStatement = "expression_statement",
        ConstructorCall = "explicit_constructor_invocation",
        Labeled = "labeled_statement",
        If = "if_statement",
        While = "while_statement",
        Do = "do_statement",
        For = "for_statement",
        ForEach = "enhanced_for_statement",
        Assert = "assert_statement",
        Break = "break_statement",
        Continue = "continue_statement",
        Return = "return_statement",
        Yield = "yield_statement",
        Throw = "throw_statement",
        Synchronized = "synchronized_statement",
        Try = "try_statement" | "try_with_resources_statement",
        Resource = "resource",
        Catch = "catch_clause",
        CatchParameter = "catch_formal_parameter",
        CatchType = "catch_type",
        Finally = "finally_clause",
        Switch = "switch_expression",
        SwitchBlock = "switch_block",
        SwitchGroup = "switch_block_statement_group",
        SwitchRule = "switch_rule",
        SwitchLabel = "switch_label",
        Guard = "guard",
        TypePattern = "type_pattern" | "record_pattern_component",
        RecordPattern = "record_pattern",

        Identifier = "identifier" | "type_identifier" | "underscore_pattern",
        ScopedName = "scoped_identifier" | "scoped_type_identifier",
        This = "this",
        Super = "super",
        Null = "null_literal",
        True = "true",
        False = "false",
        Integer = "decimal_integer_literal" | "hex_integer_literal" | "octal_integer_literal"
            | "binary_integer_literal",
        Floating = "decimal_floating_point_literal" | "hex_floating_point_literal",
        Character = "character_literal",
        String = "string_literal",
        Interpolation = "string_interpolation",
        Template = "template_expression",
        ClassLiteral = "class_literal",
        Assignment = "assignment_expression",
        Binary = "binary_expression",
        Unary = "unary_expression",
        Update = "update_expression",
        Ternary = "ternary_expression",
        InstanceOf = "instanceof_expression",
        Cast = "cast_expression",
        Lambda = "lambda_expression",
        MethodReference = "method_reference",
        FieldAccess = "field_access",
        ArrayAccess = "array_access",
        Invocation = "method_invocation",
        Arguments = "argument_list",
        NewObject = "object_creation_expression",
        NewArray = "array_creation_expression",
        Length = "dimensions_expr",
        ArrayInitializer = "array_initializer",
    }
}

impl Kind {
    pub fn is_class(self) -> bool {
        matches!(self, Kind::Class | Kind::Interface | Kind::Enum | Kind::Record | Kind::AnnotationType)
    }

    pub fn is_function(self) -> bool {
        matches!(self, Kind::Method | Kind::Constructor | Kind::CompactConstructor)
    }

    pub fn is_type(self) -> bool {
        use Kind::*;
        matches!(self, Identifier | ScopedName | PrimitiveType | GenericType | ArrayType | AnnotatedType | Wildcard)
    }

    /// Whether it is an expression with other expressions inside.
    pub fn is_compound_expression(self) -> bool {
        use Kind::*;
        matches!(self, Assignment | Binary | Unary | Update | Ternary | InstanceOf | Cast | Lambda | MethodReference)
            || matches!(self, FieldAccess | ArrayAccess | Invocation | NewObject | NewArray | Template)
    }

    /// Whether it is a whole statement or member.
    pub fn is_item(self) -> bool {
        use Kind::*;
        self.is_class()
            || self.is_function()
            || matches!(self, Package | Import | Module | EnumConstant | Variables | StaticInitializer | Block)
            || matches!(self, ExpressionStatement | ConstructorCall | Labeled | If | While | Do | For | ForEach)
            || matches!(self, Assert | Break | Continue | Return | Yield | Throw | Synchronized | Try | Switch)
    }
}

named! {
    /// The part that a node plays in its parent.
    Role {
        Alternative = "alternative",
        Body = "body",
        Condition = "condition",
        Consequence = "consequence",
        Constructor = "constructor",
        Index = "index",
        Initial = "init",
        Left = "left",
        Name = "name" | "key" | "field",
        Object = "object" | "array" | "template_processor",
        Parameters = "parameters",
        Right = "right",
        Type = "type" | "element",
        Update = "update",
        Value = "value" | "operand" | "template_argument",
    }
}

named! {
    /// The operators, keywords and punctuation that carry meaning. `+=` is `Plus`, in an assignment.
    Token {
        Plus = "+" | "+=" | "++",
        Minus = "-" | "-=" | "--",
        Times = "*" | "*=",
        Divide = "/" | "/=",
        Remainder = "%" | "%=",
        ShiftLeft = "<<" | "<<=",
        ShiftRight = ">>" | ">>=",
        ShiftRightUnsigned = ">>>" | ">>>=",
        BitAnd = "&" | "&=",
        BitOr = "|" | "|=",
        BitXor = "^" | "^=",
        Equal = "==",
        NotEqual = "!=",
        Less = "<",
        LessOrEqual = "<=",
        Greater = ">",
        GreaterOrEqual = ">=",
        And = "&&",
        Or = "||",
        Not = "!",
        Complement = "~",
        Public = "public",
        Protected = "protected",
        Private = "private",
        Static = "static",
        Final = "final",
        Abstract = "abstract",
        Synchronized = "synchronized",
        Default = "default",
        New = "new",
        Module = "module",
        Class = "class",
        Interface = "interface",
        Enum = "enum",
        Record = "record",
        OpenBrace = "{",
        CloseBrace = "}",
        OpenBracket = "[",
    }
}

impl Token {
    pub fn is_logical(self) -> bool {
        matches!(self, Token::And | Token::Or)
    }

    pub fn binary_operator(self) -> Option<BinaryOperator> {
        Some(match self {
            Token::Plus => BinaryOperator::Add,
            Token::Minus => BinaryOperator::Subtract,
            Token::Times => BinaryOperator::Multiply,
            Token::Divide => BinaryOperator::Divide,
            Token::Remainder => BinaryOperator::Remainder,
            Token::ShiftLeft => BinaryOperator::ShiftLeft,
            Token::ShiftRight => BinaryOperator::ShiftRight,
            Token::ShiftRightUnsigned => BinaryOperator::ShiftRightUnsigned,
            Token::BitAnd => BinaryOperator::BitAnd,
            Token::BitOr => BinaryOperator::BitOr,
            Token::BitXor => BinaryOperator::BitXor,
            Token::Equal => BinaryOperator::Equal,
            Token::NotEqual => BinaryOperator::NotEqual,
            Token::Less => BinaryOperator::Less,
            Token::LessOrEqual => BinaryOperator::LessOrEqual,
            Token::Greater => BinaryOperator::Greater,
            Token::GreaterOrEqual => BinaryOperator::GreaterOrEqual,
            _ => return None,
        })
    }
}

pub struct Grammar {
    pub language: Language,
    symbols: Vec<(Kind, Token)>,
    roles: Vec<Role>,
}

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let language = Language::new(tree_sitter_java_orchard::LANGUAGE);
    let symbol = |id| {
        let name = language.node_kind_for_id(id).unwrap_or_default();
        if language.node_kind_is_named(id) {
            (Kind::from_name(name), Token::Other)
        } else {
            (Kind::Token, Token::from_name(name))
        }
    };
    let role = |id| language.field_name_for_id(id).map_or(Role::Other, Role::from_name);
    let symbols = (0..language.node_kind_count() as u16).map(symbol).collect();
    let roles = (0..=language.field_count() as u16).map(role).collect();
    Grammar { language, symbols, roles }
});

impl Grammar {
    pub fn symbol(&self, id: u16) -> (Kind, Token) {
        // Only error nodes are numbered outside the grammar.
        self.symbols.get(usize::from(id)).copied().unwrap_or((Kind::Error, Token::Other))
    }

    pub fn role(&self, id: Option<std::num::NonZeroU16>) -> Role {
        id.map_or(Role::Other, |id| self.roles[usize::from(id.get())])
    }
}
