//! The libraries and names that existing tests prefer, among those that the class path allows.

use super::{ClassPath, commonest};
use crate::java::Unit;
use crate::java::syntax::{Kind, Node, Role};

/// What Surefire runs by default: the start and the end of a test class's name.
pub(super) const AFFIXES: [(&str, &str); 4] =
    [("", "Test"), ("", "Tests"), ("", "TestCase"), ("Test", "")];

#[derive(Debug, Clone)]
pub(crate) struct Habits {
    pub framework: Framework,
    pub assertions: Assertions,
    pub mocks: MockSetUp,
    /// `given` rather than `when`.
    pub is_bdd: bool,
    pub is_public: bool,
    pub spelling: Spelling,
    pub prefix: Prefix,
    pub(super) affixes: (&'static str, &'static str),
}

/// Each of these enums starts with what is preferred where no test shows a habit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Framework {
    /// JUnit 5 and later.
    Jupiter,
    JUnit4,
    TestNg,
    JUnit3,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Assertions {
    Framework,
    AssertJ,
    Hamcrest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MockSetUp {
    Extension,
    /// Calls of `mock`.
    Plain,
    Runner,
    /// `openMocks` or `initMocks`.
    Opened,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spelling {
    /// `findByIdThrowsWhenAbsent`
    Camel,
    /// `findById_throws_whenAbsent`
    Parted,
    /// `find_by_id_throws_when_absent`
    Snake,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prefix {
    None,
    Test,
    Should,
}

impl Framework {
    const ALL: [Self; 4] = [Self::Jupiter, Self::JUnit4, Self::TestNg, Self::JUnit3];

    /// The annotation of a test, or for JUnit 3 the superclass.
    pub(crate) fn marker(self) -> &'static str {
        match self {
            Self::Jupiter => "org.junit.jupiter.api.Test",
            Self::JUnit4 => "org.junit.Test",
            Self::TestNg => "org.testng.annotations.Test",
            Self::JUnit3 => "junit.framework.TestCase",
        }
    }

    pub(crate) fn asserts(self) -> &'static str {
        match self {
            Self::Jupiter => "org.junit.jupiter.api.Assertions",
            Self::JUnit4 => "org.junit.Assert",
            Self::TestNg => "org.testng.Assert",
            Self::JUnit3 => "junit.framework.Assert",
        }
    }

    fn of(unit: &Unit) -> Option<Self> {
        Self::ALL.into_iter().find(|framework| {
            let marker = framework.marker();
            let package = marker.rsplit_once('.').map_or(marker, |(package, _)| package);
            unit.imports
                .iter()
                .any(|(_, it)| it.name == if it.is_wildcard { package } else { marker })
        })
    }
}

pub(super) fn has_tests(unit: &Unit) -> bool {
    Framework::of(unit).is_some()
}

impl Habits {
    #[cfg(test)]
    pub(crate) const PLAIN: Self = Self {
        framework: Framework::Jupiter,
        assertions: Assertions::Framework,
        mocks: MockSetUp::Plain,
        is_bdd: false,
        is_public: false,
        spelling: Spelling::Camel,
        prefix: Prefix::None,
        affixes: AFFIXES[0],
    };

    /// `ran` names the test classes that the build ran.
    pub(super) fn of(tests: &[Unit], ran: &[&str], class_path: &ClassPath) -> Result<Self, String> {
        let is_there = |it: &Framework| class_path.has(it.marker());
        // Whatever runs JUnit 3's tests with JUnit 4's jar also runs JUnit 4's.
        let modern = |it| {
            if it == Framework::JUnit3 && is_there(&Framework::JUnit4) {
                Framework::JUnit4
            } else {
                it
            }
        };
        let framework =
            commonest(tests.iter().filter_map(Framework::of).map(modern).filter(is_there))
                .or_else(|| Framework::ALL.into_iter().find(is_there))
                .ok_or("Neither JUnit nor TestNG is on its module's test class path.")?;
        let tests = || tests.iter().filter(|unit| has_tests(unit));
        let methods = || tests().flat_map(|unit| unit.source.root().descendants().filter(is_test));
        let names = || methods().filter_map(Node::name);

        let assertions = commonest(tests().filter_map(assertions)).filter(|it| match it {
            Assertions::Framework => true,
            Assertions::AssertJ => class_path.has("org.assertj.core.api.Assertions"),
            Assertions::Hamcrest => class_path.has("org.hamcrest.MatcherAssert"),
        });
        let works = |it: &MockSetUp| match it {
            MockSetUp::Extension => {
                framework == Framework::Jupiter
                    && class_path.has("org.mockito.junit.jupiter.MockitoExtension")
            }
            MockSetUp::Runner => framework == Framework::JUnit4,
            MockSetUp::Plain | MockSetUp::Opened => true,
        };
        let mocks = commonest(tests().filter_map(mock_set_up).filter(works));
        let stubs = tests().flat_map(calls).filter(|name| ["when", "given"].contains(name));
        let classes =
            tests().filter_map(|unit| unit.source.root().part(Kind::ClassDeclaration)?.name());
        let ran = ran.iter().filter_map(|class| class.rsplit('.').next());
        Ok(Self {
            framework,
            assertions: assertions.unwrap_or(Assertions::Framework),
            mocks: mocks.or(Some(MockSetUp::Extension).filter(works)).unwrap_or(MockSetUp::Plain),
            is_bdd: commonest(stubs.map(|name| name == "given")) == Some(true),
            is_public: framework != Framework::Jupiter
                || commonest(methods().map(|it| it.has_modifier("public"))) == Some(true),
            spelling: commonest(names().map(spelling)).unwrap_or(Spelling::Camel),
            prefix: match framework {
                Framework::JUnit3 => Prefix::Test,
                _ => commonest(names().map(prefix)).unwrap_or(Prefix::None),
            },
            affixes: affixes(ran).or_else(|| affixes(classes)).unwrap_or(AFFIXES[0]),
        })
    }
}

fn is_test(node: &Node<'_>) -> bool {
    let is_marked =
        || node.annotations().any(|it| it.annotation_name().is_some_and(|it| it.ends_with("Test")));
    node.is(Kind::MethodDeclaration)
        && (is_marked() || node.name().is_some_and(|it| it.starts_with("test")))
}

fn calls(unit: &Unit) -> impl Iterator<Item = &str> {
    unit.source
        .root()
        .descendants()
        .filter(|it| it.is(Kind::MethodInvocation))
        .filter_map(Node::name)
}

/// What most of a file's assertions use.
fn assertions(unit: &Unit) -> Option<Assertions> {
    let has_assertj = unit.imports.iter().any(|(_, it)| it.name.starts_with("org.assertj."));
    let calls = unit.source.root().descendants().filter(|it| it.is(Kind::MethodInvocation));
    commonest(calls.filter_map(|call| match call.name()? {
        "assertThat" if call.arguments().count() > 1 => Some(Assertions::Hamcrest),
        name if name.starts_with("assertThat") => has_assertj.then_some(Assertions::AssertJ),
        "assertThrows" => None,
        name => name.starts_with("assert").then_some(Assertions::Framework),
    }))
}

fn mock_set_up(unit: &Unit) -> Option<MockSetUp> {
    let types = unit.source.root().descendants().filter(|it| it.is(Kind::ClassLiteral));
    let started = types.flat_map(Node::segments).find_map(|name| match name {
        "MockitoExtension" => Some(MockSetUp::Extension),
        "MockitoJUnitRunner" => Some(MockSetUp::Runner),
        _ => None,
    });
    let opens = || {
        calls(unit).any(|it| it == "openMocks" || it == "initMocks").then_some(MockSetUp::Opened)
    };
    // A mock made inside a test says nothing of how fields get theirs.
    let is_for_field = |call: &Node<'_>| {
        call.name() == Some("mock")
            && (call.role() == Some(Role::Right)
                || call.enclosing(Kind::FieldDeclaration).is_some())
    };
    let plain =
        || unit.source.root().descendants().any(|it| is_for_field(&it)).then_some(MockSetUp::Plain);
    started.or_else(opens).or_else(plain)
}

fn spelling(name: &str) -> Spelling {
    match (name.contains('_'), name.contains(char::is_uppercase)) {
        (false, _) => Spelling::Camel,
        (true, true) => Spelling::Parted,
        (true, false) => Spelling::Snake,
    }
}

fn prefix(name: &str) -> Prefix {
    let starts =
        |word| name.strip_prefix(word).is_some_and(|it: &str| !it.starts_with(char::is_lowercase));
    match (starts("test"), starts("should")) {
        (true, _) => Prefix::Test,
        (_, true) => Prefix::Should,
        _ => Prefix::None,
    }
}

fn affixes<'a>(classes: impl Iterator<Item = &'a str>) -> Option<(&'static str, &'static str)> {
    let kind = |name: &str| {
        AFFIXES.iter().position(|(start, end)| name.starts_with(start) && name.ends_with(end))
    };
    commonest(classes.filter_map(kind)).map(|at| AFFIXES[at])
}
