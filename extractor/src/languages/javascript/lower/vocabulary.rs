//! Generated from the grammar's `node-types.json` by `UPDATE_DOCS=1 cargo test`.

crate::kit::syntax::vocabulary! {
    kinds: AbstractClassDeclaration AbstractMethodSignature AccessibilityModifier AddingTypeAnnotation
        AmbientDeclaration Arguments Array ArrayPattern ArrayType ArrowFunction AsExpression Asserts AssertsAnnotation
        AssignmentExpression AssignmentPattern AugmentedAssignmentExpression AwaitExpression BinaryExpression
        BreakStatement CallExpression CallSignature CatchClause Class ClassBody ClassDeclaration ClassHeritage
        ClassStaticBlock Comment ComputedPropertyName ConditionalType Constraint ConstructSignature ConstructorType
        ContinueStatement DebuggerStatement Decorator DefaultType DoStatement ElseClause EmptyStatement EnumAssignment
        EnumBody EnumDeclaration EscapeSequence ExistentialType ExportClause ExportSpecifier ExportStatement
        ExpressionStatement ExtendsClause ExtendsTypeClause False FieldDefinition FinallyClause FlowMaybeType
        ForInStatement ForStatement FormalParameters FunctionDeclaration FunctionExpression FunctionSignature
        FunctionType GeneratorFunction GeneratorFunctionDeclaration GenericType HashBangLine HtmlCharacterReference
        HtmlComment Identifier IfStatement ImplementsClause Import ImportAlias ImportAttribute ImportClause
        ImportRequireClause ImportSpecifier ImportStatement IndexSignature IndexTypeQuery InferType
        InstantiationExpression InterfaceBody InterfaceDeclaration InternalModule IntersectionType JsxAttribute
        JsxClosingElement JsxElement JsxExpression JsxNamespaceName JsxOpeningElement JsxSelfClosingElement JsxText
        LabeledStatement LexicalDeclaration LiteralType LookupType MappedTypeClause MemberExpression MetaProperty
        MethodDefinition MethodSignature Module NamedImports NamespaceExport NamespaceImport NestedIdentifier
        NestedTypeIdentifier NewExpression NonNullExpression Null Number Object ObjectAssignmentPattern ObjectPattern
        ObjectType OmittingTypeAnnotation OptingTypeAnnotation OptionalChain OptionalParameter OptionalType
        OverrideModifier Pair PairPattern ParenthesizedExpression ParenthesizedType PredefinedType
        PrivatePropertyIdentifier Program PropertyIdentifier PropertySignature PublicFieldDefinition ReadonlyType
        Regex RegexFlags RegexPattern RequiredParameter RestPattern RestType ReturnStatement SatisfiesExpression
        SequenceExpression ShorthandPropertyIdentifier ShorthandPropertyIdentifierPattern SpreadElement StatementBlock
        StatementIdentifier String StringFragment SubscriptExpression Super SwitchBody SwitchCase SwitchDefault
        SwitchStatement TemplateLiteralType TemplateString TemplateSubstitution TemplateType TernaryExpression This
        ThisType ThrowStatement True TryStatement TupleType TypeAliasDeclaration TypeAnnotation TypeArguments
        TypeAssertion TypeIdentifier TypeParameter TypeParameters TypePredicate TypePredicateAnnotation TypeQuery
        UnaryExpression Undefined UnionType UpdateExpression UsingDeclaration VariableDeclaration VariableDeclarator
        WhileStatement WithStatement YieldExpression;
    fields: Alias Alternative Argument Arguments Attribute Body CloseTag Condition Consequence Constraint Constructor
        Declaration Decorator Finalizer Flags Function Handler Increment Index IndexType Initializer Key Kind Label
        Left Member Module Name Object OpenTag Operator OptionalChain Parameter Parameters Pattern Property ReturnType
        Right Sign Source Type TypeArguments TypeParameters Value;
}
