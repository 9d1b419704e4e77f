//! The fields and the set-up that tests of a class with collaborators share.

use super::code::{Code, Page};
use super::tree;
use super::writer::Writer;
use crate::coverage::conventions::{Framework, MockSetUp};
use crate::java::symbols::Method;
use crate::jvm::explorer::case::{Expression, Fixture};

#[derive(Default)]
pub(super) struct Shared {
    /// Of the class.
    pub annotations: Vec<String>,
    pub members: String,
}

impl Writer<'_> {
    pub(super) fn fixture(&mut self, fixture: &Fixture) -> Option<Shared> {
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
            style => style,
        };
        let mut fields = Page::new(&conventions.look, 1);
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
        self.set_up(&mut fields, &[early, late].concat())?;
        let annotations = self.mock_starter(style)?.into_iter().chain(self.suppression());
        Some(Shared { annotations: annotations.collect(), members: fields.text })
    }

    /// Left to itself, Mockito picks the largest constructor.
    fn is_all_that_mockito_would_do(&self, value: &Expression, subject: &str) -> bool {
        let constructors = self.conventions.class_path.methods(subject, Method::CONSTRUCTOR);
        matches!(value, Expression::New { ty, arguments, .. } if ty == subject && arguments.is_empty())
            && constructors.len() == 1
    }

    fn set_up(&mut self, page: &mut Page<'_>, statements: &[Code]) -> Option<()> {
        if statements.is_empty() {
            return Some(());
        }
        let habits = &self.conventions.habits;
        let (annotation, visibility) = match (habits.framework, habits.is_public) {
            (Framework::Jupiter, false) => ("org.junit.jupiter.api.BeforeEach", ""),
            (Framework::Jupiter, true) => ("org.junit.jupiter.api.BeforeEach", "public "),
            (Framework::JUnit4, _) => ("org.junit.Before", "public "),
            (Framework::TestNg, _) => ("org.testng.annotations.BeforeMethod", "public "),
            (Framework::JUnit3, _) => ("java.lang.Override", "protected "),
        };
        page.blank();
        page.line(&format!("@{}", self.ty(annotation)?));
        page.open(&format!("{visibility}void setUp(){}", self.throws_clause()?));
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
