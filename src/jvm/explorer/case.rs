//! The tests that the explorer found, exactly as it ran them. Names and layout are left open.

use serde::{Deserialize, Serialize};

use crate::toolchain::pit::Mutant;

/// As in source, but with binary class names: `java.util.Map$Entry<java.lang.String,int[]>`.
pub(crate) type TypeName = String;

/// Tests of one top-level class and the classes in it. They are to stand in its package.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Found {
    pub fixture: Option<Fixture>,
    /// What the code finds through JNDI, in every case.
    #[serde(default)]
    pub directory: Vec<Binding>,
    /// Grouped by the method under test, in source order, the plainest first.
    #[serde(default)]
    pub cases: Vec<Case>,
    /// Why some of the class could not be run, each in a line of plain text.
    pub obstacles: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Binding {
    pub name: String,
    /// One object for all cases. `None` where the name stands for a context.
    pub mock: Option<Variable>,
}

/// A static setting that a case changes, and must put back.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Restore {
    pub saved: Variable,
    /// Reads it.
    pub value: Expression,
    pub owner: TypeName,
    pub setter: String,
}

/// A receiver with mocked collaborators, made afresh for each case.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Fixture {
    pub mocks: Vec<Variable>,
    pub subject: Variable,
    /// Makes `subject`, and may use the mocks.
    pub value: Expression,
    /// Whether Mockito must also put the mocks into its fields. Each such mock's hint is then its
    /// field's exact name.
    pub injects: bool,
    /// Such as calls of setters.
    pub then: Vec<Statement>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Case {
    pub generator: Generator,
    pub uses_fixture: bool,
    pub arrange: Vec<Statement>,
    pub act: Act,
    pub checks: Vec<Check>,
    #[serde(default)]
    pub restores: Vec<Restore>,
    /// What the holders' generator set out to show, as a method's name. Other cases have none.
    #[serde(default)]
    pub name: Option<String>,
    /// The mutants that its checks tell from the real code.
    #[serde(default)]
    pub kills: Vec<Mutant>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Generator {
    Holders,
    Explorer,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Variable {
    /// Unique within a case and the fixture.
    pub id: u32,
    #[serde(rename = "type")]
    pub ty: TypeName,
    /// The parameter, property or field that it is for, if that has a name.
    pub hint: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Act {
    /// A call, or a `new`.
    pub value: Expression,
    /// The names of its parameters, where the class file has them.
    pub parameters: Vec<Option<String>>,
    /// Holds what it returns, or what it throws. `None` if no check uses that.
    pub result: Option<Variable>,
    pub throws: Option<TypeName>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Statement {
    Let {
        variable: Variable,
        value: Expression,
    },
    Do {
        value: Expression,
    },
    /// Sets a field that the test can see.
    Assign {
        target: Expression,
        value: Expression,
    },
    /// `call` is on a mock, and its arguments are all values or all `any`.
    Stub {
        call: Expression,
        is_void: bool,
        answer: StubAnswer,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum StubAnswer {
    /// One after another, and then the last for ever. `unchecked` where `when(…).thenReturn` would
    /// not compile, as for a wildcard.
    Returns {
        values: Vec<Expression>,
        unchecked: bool,
    },
    Throws {
        value: Expression,
    },
    /// As a repository's `save` does.
    Echoes {
        argument: usize,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Expression {
    /// Of a primitive type or `java.lang.String`, as `String.valueOf` gives it. A `char` is its
    /// number, and a string has no unpaired surrogate.
    Literal {
        #[serde(rename = "type")]
        ty: TypeName,
        value: String,
    },
    Null,
    Variable {
        id: u32,
    },
    Class {
        #[serde(rename = "type")]
        ty: TypeName,
    },
    /// Also an enum's constant.
    StaticField {
        owner: TypeName,
        name: String,
    },
    Field {
        target: Box<Self>,
        name: String,
    },
    /// A generic class gets a diamond, if `ty` has type arguments.
    New {
        #[serde(rename = "type")]
        ty: TypeName,
        arguments: Vec<Self>,
        #[serde(default)]
        throws: bool,
    },
    /// `throws` says that it declares a checked exception.
    StaticCall {
        owner: TypeName,
        method: String,
        arguments: Vec<Self>,
        #[serde(default)]
        throws: bool,
    },
    Call {
        target: Box<Self>,
        method: String,
        arguments: Vec<Self>,
        #[serde(default)]
        throws: bool,
    },
    /// `ty` is that of an element.
    Array {
        #[serde(rename = "type")]
        ty: TypeName,
        elements: Vec<Self>,
    },
    BlankArray {
        #[serde(rename = "type")]
        ty: TypeName,
        length: usize,
    },
    Index {
        target: Box<Self>,
        index: usize,
    },
    /// Only where javac needs it, as to choose an overload or to reach a subclass.
    Cast {
        #[serde(rename = "type")]
        ty: TypeName,
        value: Box<Self>,
    },
    /// With no body it does nothing.
    Lambda {
        parameters: Vec<Variable>,
        body: Option<Box<Self>>,
    },
    Mock {
        #[serde(rename = "type")]
        ty: TypeName,
    },
    /// Mockito's matcher for every value, null included. With a type where javac needs one: for
    /// a primitive, or to choose an overload.
    Any {
        #[serde(rename = "type")]
        ty: Option<TypeName>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Check {
    /// `ty` is `actual`'s static type. Arrays are compared by their elements, and a list or a set
    /// by `equals`. Booleans and null are expected values like any other.
    Equal {
        expected: Expression,
        actual: Expression,
        #[serde(rename = "type")]
        ty: TypeName,
    },
    NotEqual {
        expected: Expression,
        actual: Expression,
    },
    Same {
        expected: Expression,
        actual: Expression,
    },
    NotSame {
        expected: Expression,
        actual: Expression,
    },
    /// Only for a value that is new each time, such as a time stamp.
    NotNull {
        actual: Expression,
    },
    InstanceOf {
        actual: Expression,
        #[serde(rename = "type")]
        ty: TypeName,
    },
    /// Names a value for the checks that follow.
    Let {
        variable: Variable,
        value: Expression,
    },
    /// `call` is on a mock. Each argument is a value, `any`, or one of `captures`, which holds
    /// that argument of the last such call from here on.
    Verify {
        call: Expression,
        times: usize,
        #[serde(default)]
        captures: Vec<Variable>,
    },
    NoInteractions {
        mock: Expression,
    },
}
