//! The conventions, as a model is told them.

use super::{Assertions, Conventions, Framework, MockSetUp, Prefix, Spelling};

impl Conventions {
    /// The framework, assertions and habits, in a few sentences for a model.
    pub(crate) fn in_words(&self) -> String {
        let habits = &self.habits;
        let framework = match habits.framework {
            Framework::Jupiter => "JUnit Jupiter",
            Framework::JUnit4 => "JUnit 4",
            Framework::TestNg => "TestNG",
            Framework::JUnit3 => "JUnit 3",
        };
        let asserts = match habits.assertions {
            Assertions::Framework => {
                format!("the static methods of `{}`", habits.framework.asserts())
            }
            Assertions::AssertJ => "AssertJ's `assertThat`".to_owned(),
            Assertions::Hamcrest => "Hamcrest's `MatcherAssert.assertThat`".to_owned(),
        };
        let throws = match self.catcher() {
            Some(method) => format!("`{method}`"),
            None => "`try`, `fail` and `catch`".to_owned(),
        };
        let mocks = match habits.mocks {
            MockSetUp::Extension => {
                "`@Mock` fields under `MockitoExtension`, which fails on an unused stub".to_owned()
            }
            MockSetUp::Runner => {
                "`@Mock` fields under `MockitoJUnitRunner`, which fails on an unused stub"
                    .to_owned()
            }
            MockSetUp::Opened => {
                format!("`@Mock` fields and `MockitoAnnotations.{}`", self.mock_opener())
            }
            MockSetUp::Plain => "calls of `mock`".to_owned(),
        };
        let stub = if habits.is_bdd { "given" } else { "when" };
        let mocks = match self.has_mockito {
            true => format!("Mock with Mockito: {mocks}. Stub with `{stub}`."),
            false => "There is no mocking library.".to_owned(),
        };
        let name = match (habits.prefix, habits.spelling) {
            (Prefix::None, Spelling::Camel) => "depositRejectsNegativeAmount",
            (Prefix::None, Spelling::Parted) => "deposit_rejectsNegativeAmount",
            (Prefix::None, Spelling::Snake) => "deposit_rejects_negative_amount",
            (Prefix::Test, Spelling::Camel) => "testDepositRejectsNegativeAmount",
            (Prefix::Test, Spelling::Parted) => "testDeposit_rejectsNegativeAmount",
            (Prefix::Test, Spelling::Snake) => "test_deposit_rejects_negative_amount",
            (Prefix::Should, Spelling::Snake) => "should_reject_negative_amount",
            (Prefix::Should, _) => "shouldRejectNegativeAmount",
        };
        let visibility = if habits.is_public { "public" } else { "package-private" };
        format!(
            "Write Java {} with {framework} (`{}`). Assert with {asserts}, and expect an exception \
             with {throws}. {mocks} The class and its tests are {visibility}, and a test has a name \
             such as `{name}`.",
            self.level,
            habits.framework.marker(),
        )
    }

    /// The framework's method that expects an exception and returns it.
    pub(in crate::coverage) fn catcher(&self) -> Option<&'static str> {
        let framework = self.habits.framework;
        let name = if framework == Framework::TestNg { "expectThrows" } else { "assertThrows" };
        (self.level >= 8 && self.class_path.offers(framework.asserts(), name)).then_some(name)
    }

    pub(in crate::coverage) fn mock_opener(&self) -> &'static str {
        let is_recent = self.class_path.offers("org.mockito.MockitoAnnotations", "openMocks");
        if is_recent { "openMocks" } else { "initMocks" }
    }
}
