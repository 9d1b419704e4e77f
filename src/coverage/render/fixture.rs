//! The fields and the set-up that tests of a class with collaborators share.

use super::code::{Code, Page};
use super::directory::Directory;
use super::tree;
use super::writer::Writer;
use crate::coverage::conventions::{Framework, MockSetUp};
use crate::java::symbols::Method;
use crate::jvm::explorer::case::{Binding, Expression, Fixture};

#[derive(Default)]
pub(super) struct Shared {
    /// Of the class.
    pub annotations: Vec<String>,
    pub members: String,
    /// What follows the tests.
    pub helpers: String,
}

#[derive(Clone, Copy)]
enum Hook {
    SetUp,
    TearDown,
}

impl Writer<'_> {
    pub(super) fn shared(
        &mut self,
        fixture: Option<&Fixture>,
        bindings: &[Binding],
    ) -> Option<Shared> {
        let mut fields = Page::new(&self.conventions.look, 1);
        let Directory { mut set_up, tear_down, factory } = self.directory(bindings, &mut fields)?;
        let looks_up = !bindings.is_empty();
        let style = match fixture {
            Some(fixture) => self.fixture(fixture, looks_up, &mut fields, &mut set_up)?,
            None => MockSetUp::Plain,
        };
        self.needs.throws = self.needs.throws.max(looks_up.then_some("Exception"));
        self.hook(&mut fields, Hook::SetUp, &set_up)?;
        self.needs.throws = None;
        self.hook(&mut fields, Hook::TearDown, &tear_down)?;
        let annotations = self.mock_starter(style)?.into_iter().chain(self.suppression());
        Some(Shared { annotations: annotations.collect(), members: fields.text, helpers: factory })
    }

    /// If the code `looks_up` anything, the subject is made only once `set_up` has bound that.
    fn fixture(
        &mut self,
        fixture: &Fixture,
        looks_up: bool,
        fields: &mut Page<'_>,
        set_up: &mut Vec<Code>,
    ) -> Option<MockSetUp> {
        let Fixture { mocks, subject, value, injects, then } = fixture;
        let roots = then.iter().flat_map(tree::in_statement).chain([value]).collect();
        tree::is_shallow(roots).then_some(())?;
        let conventions = self.conventions;
        let framework = conventions.habits.framework;
        // Mockito injects into an object that exists before the annotated mocks do.
        let is_early = |id| *injects && tree::uses(vec![value], id) > 0;
        let style = match conventions.habits.mocks {
            _ if mocks.is_empty() => MockSetUp::Plain,
            MockSetUp::Plain if *injects => MockSetUp::Opened,
            _ if looks_up && *injects => MockSetUp::Opened,
            style => style,
        };
        // What comes before the mocks are opened, and after.
        let (mut early, mut late) = (Vec::new(), Vec::new());
        // TestNG runs all tests on one instance.
        let may_initialise = framework != Framework::TestNg;

        for mock in mocks {
            let ty = self.full_type(&mock.ty)?;
            let name =
                if *injects { self.scope.add_exactly(mock) } else { self.scope.add(mock, &[]) };
            if style != MockSetUp::Plain && !is_early(mock.id) {
                fields.blank();
                fields.line(&format!("@{}", self.ty("org.mockito.Mock")?));
                fields.line(&format!("private {ty} {name};"));
                fields.blank();
            } else if may_initialise {
                fields.statement(
                    &self.mock(&mock.ty, true)?.assigned_to(format!("private final {ty} {name}")),
                );
            } else {
                fields.line(&format!("private {ty} {name};"));
                early.push(self.mock(&mock.ty, true)?.assigned_to(name));
            }
        }

        let may_initialise = may_initialise && !looks_up;
        let made = self.expression(value)?;
        let throws = self.needs.throws.is_some();
        let declaration = self.declare(subject, &[])?;
        let name = self.scope.get(subject.id)?.name.clone();
        fields.blank();
        if *injects && !mocks.is_empty() {
            fields.line(&format!("@{}", self.ty("org.mockito.InjectMocks")?));
            if may_initialise && self.is_all_that_mockito_would_do(value, &subject.ty) {
                fields.line(&format!("private {declaration};"));
            } else if may_initialise && (!throws || style != MockSetUp::Opened) {
                (!throws).then_some(())?;
                fields.statement(&made.assigned_to(format!("private {declaration}")));
            } else {
                fields.line(&format!("private {declaration};"));
                early.push(made.assigned_to(name));
            }
        } else if style == MockSetUp::Plain && may_initialise && !throws {
            fields.statement(&made.assigned_to(format!("private final {declaration}")));
        } else {
            fields.line(&format!("private {declaration};"));
            late.push(made.assigned_to(name));
        }
        if style == MockSetUp::Opened {
            let class = self.ty("org.mockito.MockitoAnnotations")?;
            early.push(Code::from(class).dot(conventions.mock_opener(), vec!["this".into()]));
        }
        let fields_alone = self.scope.clone();
        for (at, statement) in then.iter().enumerate() {
            late.push(self.statement(statement, &then[..at], true)?);
        }
        self.scope = fields_alone;
        set_up.extend([early, late].concat());
        Some(style)
    }

    /// Left to itself, Mockito picks the largest constructor.
    fn is_all_that_mockito_would_do(&self, value: &Expression, subject: &str) -> bool {
        let constructors = self.conventions.class_path.methods(subject, Method::CONSTRUCTOR);
        matches!(value, Expression::New { ty, arguments, .. } if ty == subject && arguments.is_empty())
            && constructors.len() == 1
    }

    fn hook(&mut self, page: &mut Page<'_>, hook: Hook, statements: &[Code]) -> Option<()> {
        if statements.is_empty() {
            return Some(());
        }
        let habits = &self.conventions.habits;
        let (when, name) = match hook {
            Hook::SetUp => ("Before", "setUp"),
            Hook::TearDown => ("After", "tearDown"),
        };
        let (annotation, visibility) = match habits.framework {
            Framework::Jupiter => (
                format!("org.junit.jupiter.api.{when}Each"),
                if habits.is_public { "public " } else { "" },
            ),
            Framework::JUnit4 => (format!("org.junit.{when}"), "public "),
            Framework::TestNg => (format!("org.testng.annotations.{when}Method"), "public "),
            Framework::JUnit3 => ("java.lang.Override".to_owned(), "protected "),
        };
        page.blank();
        page.line(&format!("@{}", self.ty(&annotation)?));
        page.open(&format!("{visibility}void {name}(){}", self.throws_clause()?));
        statements.iter().for_each(|it| page.statement(it));
        page.close();
        Some(())
    }

    fn mock_starter(&mut self, style: MockSetUp) -> Option<Option<String>> {
        let recent = "org.mockito.junit.MockitoJUnitRunner";
        let (annotation, class) = match style {
            MockSetUp::Extension => (
                "org.junit.jupiter.api.extension.ExtendWith",
                "org.mockito.junit.jupiter.MockitoExtension",
            ),
            MockSetUp::Runner if self.conventions.class_path.has(recent) => {
                ("org.junit.runner.RunWith", recent)
            }
            MockSetUp::Runner => {
                ("org.junit.runner.RunWith", "org.mockito.runners.MockitoJUnitRunner")
            }
            MockSetUp::Plain | MockSetUp::Opened => return Some(None),
        };
        Some(Some(format!("@{}({}.class)", self.ty(annotation)?, self.ty(class)?)))
    }
}
