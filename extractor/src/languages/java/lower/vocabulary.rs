//! Generated from the grammar's `node-types.json` by `UPDATE_DOCS=1 cargo test`.

crate::kit::syntax::vocabulary! {
    kinds: AnnotatedType Annotation AnnotationArgumentList AnnotationTypeBody AnnotationTypeDeclaration
        AnnotationTypeElementDeclaration ArgumentList ArrayAccess ArrayCreationExpression ArrayInitializer ArrayType
        AssertStatement AssignmentExpression Asterisk BinaryExpression BinaryIntegerLiteral Block BlockComment
        BooleanType BreakStatement CastExpression CatchClause CatchFormalParameter CatchType CharacterLiteral
        ClassBody ClassDeclaration ClassLiteral CompactConstructorDeclaration ConstantDeclaration ConstructorBody
        ConstructorDeclaration ContinueStatement DecimalFloatingPointLiteral DecimalIntegerLiteral Dimensions
        DimensionsExpr DoStatement ElementValueArrayInitializer ElementValuePair EnhancedForStatement EnumBody
        EnumBodyDeclarations EnumConstant EnumDeclaration EscapeSequence ExplicitConstructorInvocation
        ExportsModuleDirective ExpressionStatement ExtendsInterfaces False FieldAccess FieldDeclaration FinallyClause
        FloatingPointType ForStatement FormalParameter FormalParameters GenericType Guard HexFloatingPointLiteral
        HexIntegerLiteral Identifier IfStatement ImportDeclaration InferredParameters InstanceofExpression
        IntegralType InterfaceBody InterfaceDeclaration LabeledStatement LambdaExpression LineComment
        LocalVariableDeclaration MarkerAnnotation MethodDeclaration MethodInvocation MethodReference Modifier
        Modifiers ModuleBody ModuleDeclaration MultilineStringFragment NullLiteral ObjectCreationExpression
        OctalIntegerLiteral OpensModuleDirective PackageDeclaration ParenthesizedExpression Pattern Permits Program
        ProvidesModuleDirective ReceiverParameter RecordDeclaration RecordPattern RecordPatternBody
        RecordPatternComponent RequiresModifier RequiresModuleDirective Resource ResourceSpecification ReturnStatement
        ScopedIdentifier ScopedTypeIdentifier SpreadParameter StaticInitializer StringFragment StringInterpolation
        StringLiteral Super SuperInterfaces Superclass SwitchBlock SwitchBlockStatementGroup SwitchExpression
        SwitchLabel SwitchRule SynchronizedStatement TemplateExpression TernaryExpression This ThrowStatement Throws
        True TryStatement TryWithResourcesStatement TypeArguments TypeBound TypeIdentifier TypeList TypeParameter
        TypeParameters TypePattern UnaryExpression UnderscorePattern UpdateExpression UsesModuleDirective
        VariableDeclarator Visibility VoidType WhileStatement Wildcard YieldStatement;
    fields: Alternative Annotations Arguments Array Body Condition Consequence Constructor Declarator Dimensions
        Element Field Index Init Interfaces Key Left Modifiers Module Modules Name Object Operand Operator Package
        Parameters Pattern Permits Provided Provider Resources Right Scope Superclass TemplateArgument
        TemplateProcessor Type TypeArguments TypeParameters Update Value;
}
