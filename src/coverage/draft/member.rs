//! A field, method or class in a test class: what it is there for, and which names it uses.

use std::collections::BTreeSet;
use std::ops::Range;

use heck::ToSnakeCase;

use super::outline::{has_blank_line, written};
use crate::java::Source;
use crate::java::syntax::{Kind, Node, Role, words};

const TESTS: &[&str] = &["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "Theory"];
const BEFORE_EACH: &[&str] = &["Before", "BeforeEach", "BeforeMethod"];
pub(super) const MOCK_OPENERS: &[&str] = &["openMocks", "initMocks"];
pub(super) const STUBBERS: &[&str] =
    &["when", "given", "lenient", "doReturn", "doThrow", "doAnswer", "doNothing", "willThrow"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Field,
    /// With `@Mock` or `@Spy`.
    Mock,
    Captor,
    /// With `@InjectMocks`.
    Injected,
    /// Runs before each test.
    SetUp,
    /// Whatever else runs though nothing calls it.
    Lifecycle,
    Test,
    Helper,
}

#[derive(Clone)]
pub(super) struct Member {
    /// Whole lines, with its comments and without the last line end.
    pub text: String,
    /// Whether a blank line comes before it.
    pub is_spaced: bool,
    pub part: Part,
    pub names: Vec<String>,
    pub uses: BTreeSet<String>,
    /// Its tokens, without its name and visibility.
    pub shape: String,
    /// A field's type.
    pub ty: String,
    /// The method that a test is about, as far as that shows.
    pub subject: Option<String>,
    /// Whether it runs by itself and touches more than the class's fields.
    pub reaches_out: bool,
}

impl Part {
    pub(super) fn is_test(node: Node<'_>) -> bool {
        node.is(Kind::MethodDeclaration) && Self::of(node) == Self::Test
    }

    pub(super) fn is_field(self) -> bool {
        self <= Self::Injected
    }

    pub(super) fn is_mockito_field(self) -> bool {
        matches!(self, Self::Mock | Self::Captor | Self::Injected)
    }

    pub(super) fn runs_by_itself(self) -> bool {
        matches!(self, Self::SetUp | Self::Lifecycle)
    }

    fn of(node: Node<'_>) -> Self {
        let class = node.parent().and_then(Node::parent).unwrap_or(node);
        let is_junit_3 =
            class.get(Role::Superclass).is_some_and(|it| it.text().ends_with("TestCase"));
        let name = node.name().unwrap_or_default();
        let is_public_void = node.has_modifier("public") && node.part(Kind::VoidType).is_some();
        let is_hook = |it: &str| it.starts_with("Before") || it.starts_with("After");
        match node.kind() {
            Kind::FieldDeclaration if has(node, &["InjectMocks"]) => Self::Injected,
            Kind::FieldDeclaration if has(node, &["Mock", "Spy"]) => Self::Mock,
            Kind::FieldDeclaration if has(node, &["Captor"]) => Self::Captor,
            Kind::FieldDeclaration if has(node, &["Rule", "ClassRule", "RegisterExtension"]) => {
                Self::Lifecycle
            }
            Kind::FieldDeclaration => Self::Field,
            Kind::Block | Kind::StaticInitializer | Kind::ConstructorDeclaration => Self::Lifecycle,
            Kind::MethodDeclaration if has(node, TESTS) => Self::Test,
            Kind::MethodDeclaration if has(node, BEFORE_EACH) => Self::SetUp,
            Kind::MethodDeclaration => match name {
                _ if node.annotations().filter_map(Node::annotation_name).any(is_hook) => {
                    Self::Lifecycle
                }
                _ if has(node, &["Parameters"]) => Self::Lifecycle,
                _ if has(class, &["Test"]) && is_public_void => Self::Test,
                "setUp" if is_junit_3 => Self::SetUp,
                "tearDown" if is_junit_3 => Self::Lifecycle,
                _ if is_junit_3 && is_public_void && name.starts_with("test") => Self::Test,
                _ => Self::Helper,
            },
            _ => Self::Helper,
        }
    }
}

fn has(node: Node<'_>, annotations: &[&str]) -> bool {
    node.annotations().filter_map(Node::annotation_name).any(|name| annotations.contains(&name))
}

impl Member {
    pub(super) fn all_in(source: &Source, body: Node<'_>) -> Vec<Self> {
        let (mut members, mut done) = (Vec::new(), body.start() + 1);
        for node in body.parts() {
            let next = node.next().map_or(body.end() - 1, Node::start);
            let comments = source.comments_in(node.end()..next).iter();
            let mut trailing =
                comments.filter(|it| source.line_of(it.start) == source.line_of(node.end()));
            let end = trailing.next_back().map_or(node.end(), |comment| comment.end);
            let start = source.comments_in(done..node.start()).first().map(|it| it.start);
            let start = start.unwrap_or(node.start());
            if !node.is(Kind::EmptyStatement) {
                let is_spaced = has_blank_line(written(source, done..start));
                members.push(Self { is_spaced, ..Self::of(source, node, start..end) });
            }
            done = end;
        }
        members
    }

    /// A top-level class, as one inside the test class.
    pub(super) fn nested(source: &Source, class: Node<'_>, indent: &str) -> Self {
        let annotations = class.annotations().last().and_then(Node::next).map(Node::start);
        let keyword = class.children().find(|it| it.is(Kind::Token)).map(Node::start);
        let at = if class.annotations().next().is_some() { annotations.or(keyword) } else { None };
        let at = at.unwrap_or(class.start());
        let [before, after] = [class.start()..at, at..class.end()].map(|it| written(source, it));
        let text = format!("{before}static {after}");
        let lines = text.lines().map(|line| format!("{indent}{line}").trim_end().to_owned());
        Self {
            text: lines.collect::<Vec<_>>().join("\n"),
            ..Self::of(source, class, class.range())
        }
    }

    fn of(source: &Source, node: Node<'_>, range: Range<usize>) -> Self {
        let part = Part::of(node);
        let declared: Vec<Node<'_>> =
            node.all(Role::Declarator).chain([node]).filter_map(|it| it.get(Role::Name)).collect();
        let mut names: Vec<String> = declared.iter().map(|it| it.text().to_owned()).collect();
        let mut uses: BTreeSet<String> = free_names(node).map(|it| it.text().to_owned()).collect();
        // Annotations name the methods that supply arguments.
        let literals = node.annotations().flat_map(Node::descendants);
        let quoted =
            literals.filter(|it| it.is(Kind::StringLiteral)).flat_map(|it| words(it.text()));
        if has(node, &["DataProvider"]) {
            names.extend(quoted.map(str::to_owned));
        } else if has(node, &["MethodSource", "FieldSource", "Test"]) {
            uses.extend(quoted.chain(node.name()).map(str::to_owned));
        }
        let calls = node.descendants().filter(|it| it.is(Kind::MethodInvocation));
        let called: Vec<&str> = calls.filter_map(Node::name).collect();
        uses.extend(
            called.iter().filter(|it| MOCK_OPENERS.contains(it)).map(|it| (*it).to_owned()),
        );
        let tokens = node.descendants().filter(|it| it.is_leaf() && !declared.contains(it));
        let tokens = tokens.map(Node::text).filter(|it| !["public", "private"].contains(it));
        let ty = node.of(Kind::FieldDeclaration).and_then(|it| it.get(Role::Type));
        Self {
            text: format!("{}{}", source.indent_at(range.start), written(source, range.clone())),
            is_spaced: true,
            shape: tokens.collect::<Vec<_>>().join(" "),
            ty: ty.map(|it| it.text().to_owned()).unwrap_or_default(),
            subject: subject(node, &called).map(str::to_owned),
            reaches_out: part.runs_by_itself() && reaches_out(node),
            part,
            names,
            uses,
        }
    }

    pub(super) fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    pub(super) fn indent(&self) -> &str {
        self.text.strip_suffix(self.text.trim_start()).unwrap_or_default()
    }

    pub(super) fn opens_mocks(&self) -> bool {
        self.ty == "MockitoRule" || MOCK_OPENERS.iter().any(|name| self.uses.contains(*name))
    }
}

/// The identifiers in `node` that mean a member of the test class, an import or something unknown.
pub(super) fn free_names(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let locals: Vec<(&str, Range<usize>)> = node.descendants().filter_map(local).collect();
    node.descendants().filter(|it| it.kind().is_identifier()).filter(move |name| {
        let Some(parent) = name.parent() else { return false };
        match (parent.kind(), name.role()) {
            (Kind::ScopedTypeIdentifier, _) => parent.first_part() == Some(*name),
            (Kind::Annotation, _) => true,
            (
                Kind::MethodInvocation | Kind::FieldAccess | Kind::MethodReference,
                Some(Role::Name),
            ) => parent.get(Role::Object).is_none_or(|it| it.is(Kind::This) || is_own_class(it)),
            (_, Some(Role::Name)) => false,
            _ => !locals
                .iter()
                .any(|(it, scope)| *it == name.text() && scope.contains(&name.start())),
        }
    })
}

fn is_own_class(name: Node<'_>) -> bool {
    name.ancestors().any(|it| it.is(Kind::ClassDeclaration) && it.name() == Some(name.text()))
}

/// The variable that `node` declares, and its scope.
fn local(node: Node<'_>) -> Option<(&str, Range<usize>)> {
    let parent = node.parent()?;
    let (name, scope) = match node.kind() {
        Kind::VariableDeclarator => {
            (node.name()?, parent.of(Kind::LocalVariableDeclaration)?.parent()?)
        }
        Kind::FormalParameter | Kind::Resource => (node.name()?, parent.parent()?),
        Kind::CatchFormalParameter => (node.name()?, parent),
        Kind::EnhancedForStatement => return Some((node.name()?, node.get(Role::Body)?.range())),
        Kind::Identifier if parent.is(Kind::InferredParameters) => (node.text(), parent.parent()?),
        Kind::Identifier if node.role() == Some(Role::Parameters) => (node.text(), parent),
        _ => return None,
    };
    Some((name, node.start()..scope.end()))
}

/// The called method that the test's name starts with, or else the last call before it asserts.
fn subject<'a>(test: Node<'a>, called: &[&'a str]) -> Option<&'a str> {
    let plain = |name: &str, prefixes: [&str; 2]| {
        let name = name.to_snake_case() + "_";
        prefixes.iter().find_map(|it| name.strip_prefix(it)).unwrap_or(&name).to_owned()
    };
    let name = plain(test.name()?, ["test_", "should_"]);
    let is_named = |it: &&str| {
        name.starts_with(&plain(it, ["", ""])) || name.starts_with(&plain(it, ["get_", "is_"]))
    };
    let asserts = |it: &&str| it.starts_with("assert") || *it == "verify";
    let named = called.iter().copied().filter(is_named).max_by_key(|it| it.len());
    named.or_else(|| called.iter().copied().take_while(|it| !asserts(it)).last())
}

fn reaches_out(member: Node<'_>) -> bool {
    if member.is(Kind::FieldDeclaration) {
        let passive = ["ExpectedException", "TemporaryFolder", "MockitoRule", "TestName"];
        return !member.get(Role::Type).is_some_and(|it| passive.contains(&it.text()));
    }
    let calls = member.descendants().filter(|it| it.is(Kind::MethodInvocation));
    let is_static_mock = |name: &str| ["mockStatic", "mockConstruction"].contains(&name);
    let is_own = |statement: Node<'_>| {
        let Some(value) = statement.first_part() else { return true };
        let inward =
            std::iter::successors(Some(value), |it| it.get(Role::Object).or(it.get(Role::Left)));
        let chain: Vec<Node<'_>> = inward.collect();
        let is_harmless = |name| STUBBERS.contains(&name) || MOCK_OPENERS.contains(&name);
        chain.iter().filter_map(|it| it.name()).any(is_harmless)
            || chain
                .last()
                .is_some_and(|it| it.is_leaf() && it.text().starts_with(char::is_lowercase))
    };
    member.is(Kind::ConstructorDeclaration)
        || has(member, &["Parameters"])
        || calls.filter_map(Node::name).any(is_static_mock)
        || !member.descendants().filter(|it| it.is(Kind::ExpressionStatement)).all(is_own)
}
