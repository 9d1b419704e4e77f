//! The kinds of node, and the roles that a child can have in its parent.

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $variant:ident $(= $($written:literal)|+)?,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum $name { $($(#[$note])* $variant,)* }

        impl $name {
            pub(super) fn from_grammar(name: &str) -> Option<Self> {
                match name {
                    $($($($written)|+ => Some(Self::$variant),)?)*
                    _ => None,
                }
            }
        }
    };
}

named! {
    /// The notes give each kind's parts: `Name` is a role, and `[Block]` a part without one.
    Kind {
        Program = "program",
        PackageDeclaration = "package_declaration",
        ImportDeclaration = "import_declaration",
        ModuleDeclaration = "module_declaration",
        ModuleBody = "module_body",
        ModuleDirective = "exports_module_directive" | "opens_module_directive"
            | "provides_module_directive" | "requires_module_directive" | "uses_module_directive",
        /// Object, Name. Only in imports, packages, modules and the names of annotations.
        ScopedIdentifier = "scoped_identifier",

        /// `[Modifiers]`, Name, TypeParameters, Superclass, Interfaces, Permits, Body.
        ClassDeclaration = "class_declaration",
        /// What it extends has the role Interfaces.
        InterfaceDeclaration = "interface_declaration",
        EnumDeclaration = "enum_declaration",
        /// Its components have the role Parameters.
        RecordDeclaration = "record_declaration",
        AnnotationTypeDeclaration = "annotation_type_declaration",
        /// `extends`, `implements` or `permits`, with the types as its parts.
        TypeClause = "superclass" | "super_interfaces" | "extends_interfaces" | "permits",
        /// The members of any type, named or not. An enum's constants are among them.
        TypeBody = "class_body" | "interface_body" | "enum_body" | "annotation_type_body",
        /// `[Modifiers]`, Name, Arguments, Body.
        EnumConstant = "enum_constant",
        /// `[Modifiers]`, Type, one or more Declarator.
        FieldDeclaration = "field_declaration" | "constant_declaration",
        /// `[Modifiers]`, TypeParameters, Type, Name, Parameters, Dimensions, `[Throws]`, Body.
        MethodDeclaration = "method_declaration",
        AnnotationTypeElementDeclaration = "annotation_type_element_declaration",
        ConstructorDeclaration = "constructor_declaration",
        CompactConstructorDeclaration = "compact_constructor_declaration",
        /// `[Block]`. An instance initialiser is a bare block in the body.
        StaticInitializer = "static_initializer",
        /// Name, Dimensions, Value.
        VariableDeclarator = "variable_declarator",
        FormalParameters = "formal_parameters",
        /// `[Modifiers]`, Type, the token `...` if it is variable, Name, Dimensions.
        FormalParameter = "formal_parameter" | "spread_parameter",
        ReceiverParameter = "receiver_parameter",
        Throws = "throws",
        TypeParameters = "type_parameters",
        /// Name, `[TypeBound]`.
        TypeParameter = "type_parameter",
        TypeBound = "type_bound",
        Modifiers = "modifiers",
        Modifier = "modifier" | "visibility" | "requires_modifier",
        /// Name, and Arguments unless it is a marker.
        Annotation = "annotation" | "marker_annotation",
        AnnotationArgumentList = "annotation_argument_list",
        /// Name, Value.
        ElementValuePair = "element_value_pair",
        ElementValueArrayInitializer = "element_value_array_initializer",

        /// Also a constructor's body.
        Block = "block" | "constructor_body",
        /// A lone `;`, among statements or members.
        EmptyStatement,
        /// `[Modifiers]`, Type, one or more Declarator. It includes its `;`, also in a `for`.
        LocalVariableDeclaration = "local_variable_declaration",
        ExpressionStatement = "expression_statement",
        /// Object, TypeArguments, Constructor (`this` or `super`), Arguments.
        ExplicitConstructorInvocation = "explicit_constructor_invocation",
        /// Condition (with its parentheses), Consequence, Alternative.
        IfStatement = "if_statement",
        /// Condition (with its parentheses), Body.
        WhileStatement = "while_statement",
        DoStatement = "do_statement",
        /// Any number of Init, Condition (bare), any number of Update, Body.
        ForStatement = "for_statement",
        /// `[Modifiers]`, Type, Name, Dimensions, Value, Body.
        EnhancedForStatement = "enhanced_for_statement",
        /// `[Identifier]`, then the statement.
        LabeledStatement = "labeled_statement",
        BreakStatement = "break_statement",
        ContinueStatement = "continue_statement",
        ReturnStatement = "return_statement",
        YieldStatement = "yield_statement",
        ThrowStatement = "throw_statement",
        AssertStatement = "assert_statement",
        /// `[ParenthesizedExpression]`, Body.
        SynchronizedStatement = "synchronized_statement",
        /// Resources, Body, `[CatchClause]`s, `[FinallyClause]`.
        TryStatement = "try_statement" | "try_with_resources_statement",
        /// Condition (with its parentheses), Body.
        SwitchStatement,

        ResourceSpecification = "resource_specification",
        /// `[Modifiers]`, Type, Name, Value; or only the name of a variable, without a role.
        Resource = "resource",
        /// `[CatchFormalParameter]`, Body.
        CatchClause = "catch_clause",
        /// `[Modifiers]`, `[CatchType]`, Name.
        CatchFormalParameter = "catch_formal_parameter",
        CatchType = "catch_type",
        /// `[Block]`.
        FinallyClause = "finally_clause",
        SwitchBlock = "switch_block",
        /// Labels, each before a `:`, then statements. `case 1: case 2:` may be two groups.
        SwitchGroup = "switch_block_statement_group",
        /// `[SwitchLabel]`, then an expression statement, a `throw` or a block.
        SwitchRule = "switch_rule",
        /// Constants or patterns, then maybe a `[Guard]`. `default` is a token.
        SwitchLabel = "switch_label",
        Guard = "guard",
        /// `[Modifiers]`, Type, Name. In a record pattern it may be a lone `_`.
        TypePattern = "type_pattern" | "record_pattern_component",
        /// Type, `[RecordPatternBody]`.
        RecordPattern = "record_pattern",
        RecordPatternBody = "record_pattern_body",
        ArgumentList = "argument_list",
        InferredParameters = "inferred_parameters",
        Dimensions = "dimensions",
        DimensionsExpr = "dimensions_expr",
        ArrayInitializer = "array_initializer",

        /// Left, Operator, Right.
        AssignmentExpression = "assignment_expression",
        /// Left, Operator, Right.
        BinaryExpression = "binary_expression",
        /// Operator, Operand.
        UnaryExpression = "unary_expression",
        /// `++` or `--`: Operator and Operand, in either order.
        UpdateExpression = "update_expression",
        /// Condition, Consequence, Alternative.
        TernaryExpression = "ternary_expression",
        /// One or more Type, Value.
        CastExpression = "cast_expression",
        /// Left, `[Modifiers]`, then Type and maybe Name, or else Pattern.
        InstanceofExpression = "instanceof_expression",
        /// Parameters (an identifier, or a list of either kind), Body.
        LambdaExpression = "lambda_expression",
        /// Condition (with its parentheses), Body.
        SwitchExpression = "switch_expression",
        ParenthesizedExpression = "parenthesized_expression",
        /// Object, `[Super]` in `A.super.b`, Name (`This` in `A.this`).
        FieldAccess = "field_access",
        /// Object, `[Super]` in `A.super.b()`, TypeArguments, Name, Arguments.
        MethodInvocation = "method_invocation",
        /// Object (an expression, a name or a type), `[TypeArguments]`, Name unless it is `new`.
        MethodReference = "method_reference",
        /// Object in `a.new B()`, TypeArguments, Type, Arguments, Body.
        ObjectCreationExpression = "object_creation_expression",
        /// Type, one or more Dimensions, Value.
        ArrayCreationExpression = "array_creation_expression",
        /// Array, Index.
        ArrayAccess = "array_access",
        ClassLiteral = "class_literal",
        /// Any name outside a type: of a variable, a method, a label, or a type before a dot.
        Identifier = "identifier" | "underscore_pattern",
        This = "this",
        IntegerLiteral = "decimal_integer_literal" | "hex_integer_literal"
            | "octal_integer_literal" | "binary_integer_literal",
        FloatingLiteral = "decimal_floating_point_literal" | "hex_floating_point_literal",
        BooleanLiteral = "true" | "false",
        CharacterLiteral = "character_literal",
        /// Also a text block.
        StringLiteral = "string_literal",
        NullLiteral = "null_literal",
        Super = "super",

        PrimitiveType = "integral_type" | "floating_point_type" | "boolean_type",
        VoidType = "void_type",
        /// Also `var`.
        TypeIdentifier = "type_identifier",
        ScopedTypeIdentifier = "scoped_type_identifier",
        /// The name, then `[TypeArguments]`.
        GenericType = "generic_type",
        /// Element, Dimensions.
        ArrayType = "array_type",
        AnnotatedType = "annotated_type",
        /// `[Super]` or the token `extends`, then the bound.
        Wildcard = "wildcard",
        TypeArguments = "type_arguments",

        /// A keyword, an operator or punctuation.
        Token = "asterisk",
    }
}

named! {
    Role {
        Name = "name" | "field" | "key",
        Type = "type",
        Value = "value",
        Body = "body",
        Object = "object" | "scope",
        Arguments = "arguments",
        TypeArguments = "type_arguments",
        Parameters = "parameters",
        TypeParameters = "type_parameters",
        Superclass = "superclass",
        Interfaces = "interfaces",
        Permits = "permits",
        Declarator = "declarator",
        Dimensions = "dimensions",
        Element = "element",
        Constructor = "constructor",
        Condition = "condition",
        Consequence = "consequence",
        Alternative = "alternative",
        Init = "init",
        Update = "update",
        Resources = "resources",
        Left = "left",
        Right = "right",
        Operator = "operator",
        Operand = "operand",
        Pattern = "pattern",
        Array = "array",
        Index = "index",
    }
}

impl Kind {
    pub(crate) const COUNT: usize = Self::Token as usize + 1;

    fn is_within(self, first: Self, last: Self) -> bool {
        (first as u8..=last as u8).contains(&(self as u8))
    }

    pub(crate) fn is_type_declaration(self) -> bool {
        self.is_within(Self::ClassDeclaration, Self::AnnotationTypeDeclaration)
    }

    /// A method or a constructor.
    pub(crate) fn is_callable(self) -> bool {
        self.is_within(Self::MethodDeclaration, Self::CompactConstructorDeclaration)
    }

    /// The declaration of a local class doesn't count.
    pub(crate) fn is_statement(self) -> bool {
        self.is_within(Self::Block, Self::SwitchStatement)
    }

    pub(crate) fn is_loop(self) -> bool {
        self.is_within(Self::WhileStatement, Self::EnhancedForStatement)
    }

    /// Every identifier counts, whatever it names.
    pub(crate) fn is_expression(self) -> bool {
        self.is_within(Self::AssignmentExpression, Self::NullLiteral)
    }

    pub(crate) fn is_literal(self) -> bool {
        self.is_within(Self::IntegerLiteral, Self::NullLiteral)
    }

    pub(crate) fn is_type(self) -> bool {
        self.is_within(Self::PrimitiveType, Self::Wildcard)
    }

    pub(crate) fn is_identifier(self) -> bool {
        matches!(self, Self::Identifier | Self::TypeIdentifier)
    }

    /// Whether the code inside runs at another time than the code around it.
    pub(crate) fn runs_later(self) -> bool {
        matches!(self, Self::LambdaExpression | Self::TypeBody)
    }
}
