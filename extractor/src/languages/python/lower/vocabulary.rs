//! Generated from the grammar's `node-types.json` by `UPDATE_DOCS=1 cargo test`.

crate::kit::syntax::vocabulary! {
    kinds: AliasedImport ArgumentList AsPattern AsPatternTarget AssertStatement Assignment Attribute
        AugmentedAssignment Await BinaryOperator Block BooleanOperator BreakStatement Call CaseClause CasePattern
        Chevron ClassDefinition ClassPattern Comment ComparisonOperator ComplexPattern ConcatenatedString
        ConditionalExpression ConstrainedType ContinueStatement DecoratedDefinition Decorator DefaultParameter
        DeleteStatement DictPattern Dictionary DictionaryComprehension DictionarySplat DictionarySplatPattern
        DottedName ElifClause Ellipsis ElseClause EscapeInterpolation EscapeSequence ExceptClause ExecStatement
        ExpressionList ExpressionStatement False FinallyClause Float ForInClause ForStatement FormatExpression
        FormatSpecifier FunctionDefinition FutureImportStatement GeneratorExpression GenericType GlobalStatement
        Identifier IfClause IfStatement ImportFromStatement ImportPrefix ImportStatement Integer Interpolation
        KeywordArgument KeywordPattern KeywordSeparator Lambda LambdaParameters LineContinuation List
        ListComprehension ListPattern ListSplat ListSplatPattern MatchStatement MemberType Module NamedExpression None
        NonlocalStatement NotOperator Pair Parameters ParenthesizedExpression ParenthesizedListSplat PassStatement
        PatternList PositionalSeparator PrintStatement RaiseStatement RelativeImport ReturnStatement Set
        SetComprehension Slice SplatPattern SplatType String StringContent StringEnd StringStart Subscript True
        TryStatement Tuple TuplePattern Type TypeAliasStatement TypeConversion TypeParameter TypedDefaultParameter
        TypedParameter UnaryOperator UnionPattern UnionType WhileStatement WildcardImport WithClause WithItem
        WithStatement Yield;
    fields: Alias Alternative Argument Arguments Attribute Body Cause Code Condition Consequence Definition Expression
        FormatSpecifier Function Guard Key Left ModuleName Name Object Operator Operators Parameters ReturnType Right
        Subject Subscript Superclasses Type TypeConversion TypeParameters Value;
}
