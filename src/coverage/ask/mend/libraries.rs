//! Where the names that tests commonly use come from.

use crate::coverage::conventions::Framework;

type Table = &'static [(&'static str, &'static str)];

const JUNIT_5: Table = &[
    ("org.junit.jupiter.api", "Test BeforeEach AfterEach BeforeAll AfterAll DisplayName Nested"),
    ("org.junit.jupiter.api.extension", "ExtendWith"),
    ("org.junit.jupiter.api.function", "Executable"),
    ("org.junit.jupiter.params", "ParameterizedTest"),
    (
        "org.junit.jupiter.params.provider",
        "ValueSource CsvSource MethodSource EnumSource NullSource",
    ),
    ("org.mockito.junit.jupiter", "MockitoExtension MockitoSettings"),
];
const JUNIT_4: Table = &[
    ("org.junit", "Test Before After BeforeClass AfterClass Rule"),
    ("org.junit.runner", "RunWith"),
    ("org.mockito.junit", "MockitoJUnitRunner"),
];
const TESTNG: Table =
    &[("org.testng.annotations", "Test BeforeMethod AfterMethod BeforeClass AfterClass")];
const MOCKITO_TYPES: Table = &[
    (
        "org.mockito",
        "Mockito Mock Spy InjectMocks Captor ArgumentCaptor InOrder ArgumentMatchers MockitoAnnotations",
    ),
    ("org.mockito.quality", "Strictness"),
];
const METHODS: Table = &[
    (
        "org.mockito.Mockito",
        "mock spy when verify times never atLeast atLeastOnce atMost only inOrder lenient doReturn \
         doThrow doAnswer doNothing verifyNoInteractions verifyNoMoreInteractions RETURNS_DEEP_STUBS",
    ),
    (
        "org.mockito.ArgumentMatchers",
        "any anyInt anyLong anyDouble anyFloat anyBoolean anyString anyList anySet anyMap \
         anyCollection eq same isNull notNull argThat",
    ),
    ("org.mockito.BDDMockito", "given willThrow willReturn"),
    (
        "org.assertj.core.api.Assertions",
        "assertThatThrownBy assertThatExceptionOfType assertThatCode",
    ),
    (
        "org.hamcrest.CoreMatchers",
        "is not equalTo nullValue notNullValue containsString hasItem instanceOf",
    ),
];
const ASSERTIONS: &str = "assertEquals assertNotEquals assertTrue assertFalse assertNull \
    assertNotNull assertSame assertNotSame assertArrayEquals assertThrows assertDoesNotThrow \
    assertInstanceOf assertIterableEquals assertAll fail";

/// In the order in which a test is likely to mean them.
pub(super) const JDK_PACKAGES: [&str; 16] = [
    "java.util",
    "java.math",
    "java.io",
    "java.time",
    "java.util.function",
    "java.util.stream",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.regex",
    "java.nio",
    "java.nio.charset",
    "java.nio.file",
    "java.text",
    "java.sql",
    "javax.sql",
    "java.net",
];

fn look_up(table: Table, name: &str) -> Option<String> {
    let row = table.iter().find(|(_, names)| names.split(' ').any(|it| it == name));
    row.map(|(owner, _)| format!("{owner}.{name}"))
}

pub(super) fn of_framework(name: &str, framework: Framework) -> Option<String> {
    let (types, assertions) = match framework {
        Framework::Jupiter => (JUNIT_5, "org.junit.jupiter.api.Assertions"),
        Framework::JUnit4 => (JUNIT_4, "org.junit.Assert"),
        Framework::TestNg => (TESTNG, "org.testng.Assert"),
        Framework::JUnit3 => return look_up(&[("junit.framework", "TestCase")], name),
    };
    let is_assertion = ASSERTIONS.split(' ').any(|it| it == name);
    look_up(types, name).or_else(|| is_assertion.then(|| format!("{assertions}.{name}")))
}

pub(super) fn type_of_mockito(name: &str) -> Option<String> {
    look_up(MOCKITO_TYPES, name)
}

/// AssertJ's `assertThat` takes the value alone, and Hamcrest's a matcher too.
pub(super) fn member(name: &str, arguments: usize) -> Option<String> {
    match (name, arguments) {
        ("assertThat", 1) => Some("org.assertj.core.api.Assertions.assertThat".to_owned()),
        ("assertThat", _) => Some("org.hamcrest.MatcherAssert.assertThat".to_owned()),
        _ => look_up(METHODS, name),
    }
}

pub(super) fn is_of_a_framework(import: &str) -> bool {
    ["org.junit", "junit.framework", "org.testng"].iter().any(|it| import.starts_with(it))
}

pub(super) fn is_of_another(import: &str, framework: Framework) -> bool {
    let own = match framework {
        Framework::Jupiter => import.starts_with("org.junit.jupiter"),
        Framework::JUnit4 => import.starts_with("org.junit") && !import.contains("jupiter"),
        Framework::TestNg => import.starts_with("org.testng"),
        Framework::JUnit3 => import.starts_with("junit."),
    };
    is_of_a_framework(import) && !own
}
