//! Generated from the grammar's `node-types.json` by `UPDATE_DOCS=1 cargo test`.

crate::kit::syntax::vocabulary! {
    kinds: Arguments AssignmentStatement Attribute BinaryExpression Block BracketIndexExpression BreakStatement Chunk
        Comment CommentContent DoStatement DotIndexExpression ElseStatement ElseifStatement EmptyStatement
        EscapeSequence ExpressionList False Field ForGenericClause ForNumericClause ForStatement FunctionCall
        FunctionDeclaration FunctionDefinition GotoStatement HashBangLine Identifier IfStatement
        ImplicitVariableDeclaration LabelStatement MethodIndexExpression Nil Number Parameters ParenthesizedExpression
        RepeatStatement ReturnStatement String StringContent TableConstructor True UnaryExpression VarargExpression
        VariableDeclaration VariableList WhileStatement;
    fields: Alternative Arguments Attribute Body Clause Condition Consequence Content End Field Left Method Name
        Operand Operator Parameters Right Start Step Table Value;
}
