//! The JNDI directory that a test class puts in the container's place.

use super::code::{Code, Page};
use super::literal::literal;
use super::writer::Writer;
use crate::jvm::explorer::case::{Binding, Expression, Variable};

const CONTEXT: &str = "javax.naming.Context";
const MOCKITO: &str = "org.mockito.Mockito";
const FACTORY: &str = "MockDirectory";
/// Between the fixture's variables and the directory's.
const CONTEXT_ID: u32 = 499;

#[derive(Default)]
pub(super) struct Directory {
    pub set_up: Vec<Code>,
    pub tear_down: Vec<Code>,
    /// A nested class.
    pub factory: String,
}

impl Writer<'_> {
    /// Adds its mocks to `fields`.
    pub(super) fn directory(
        &mut self,
        bindings: &[Binding],
        fields: &mut Page<'_>,
    ) -> Option<Directory> {
        if bindings.is_empty() {
            return Some(Directory::default());
        }
        let context = Variable { id: CONTEXT_ID, ty: CONTEXT.into(), hint: None };
        fields.line("// The code may keep what it looks up, so all tests share these mocks.");
        let mut mocks = Vec::new();
        for mock in std::iter::once(&context).chain(bindings.iter().flat_map(|it| &it.mock)) {
            let declaration = format!("private static final {}", self.declare(mock, &[])?);
            fields.statement(&self.mock(&mock.ty, true)?.assigned_to(declaration));
            mocks.push(self.expression(&Expression::Variable { id: mock.id })?);
        }
        fields.blank();

        let root = mocks.first()?.clone();
        let mut set_up = vec![self.static_call(MOCKITO, "reset", mocks)];
        for Binding { name, mock } in bindings {
            let name = literal("java.lang.String", name, self.conventions.level, |_, _| None)?;
            let id = mock.as_ref().unwrap_or(&context).id;
            let found = self.expression(&Expression::Variable { id })?;
            let lookup = root.clone().dot("lookup", vec![name]);
            let (class, when, then) = match self.conventions.habits.is_bdd {
                true => ("org.mockito.BDDMockito", "given", "willReturn"),
                false => (MOCKITO, "when", "thenReturn"),
            };
            set_up.push(self.static_call(class, when, vec![lookup]).dot(then, vec![found]));
        }
        let key = Code::from(format!("{}.INITIAL_CONTEXT_FACTORY", self.ty(CONTEXT)?));
        let system = Code::from(self.ty("java.lang.System")?);
        let class = format!("{FACTORY}.class.getName()").into();
        set_up.push(system.clone().dot("setProperty", vec![key.clone(), class]));
        let tear_down = vec![system.dot("clearProperty", vec![key])];
        Some(Directory { set_up, tear_down, factory: self.factory(root)? })
    }

    fn factory(&mut self, context: Code) -> Option<String> {
        let mut page = Page::new(&self.conventions.look, 1);
        let parent = self.ty("javax.naming.spi.InitialContextFactory")?;
        page.open(&format!("public static class {FACTORY} implements {parent}"));
        page.line("@Override");
        let (result, table) = (self.ty(CONTEXT)?, self.ty("java.util.Hashtable")?);
        page.open(&format!("public {result} getInitialContext({table}<?, ?> environment)"));
        page.statement(&context.after("return "));
        page.close();
        page.close();
        Some(page.text)
    }
}
