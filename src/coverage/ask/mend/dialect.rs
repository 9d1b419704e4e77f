//! Turns one test framework's annotations and habits into those of the repository's.

use super::{is_test, methods};
use crate::coverage::conventions::Framework;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, Unit};

/// In JUnit 5, JUnit 4 and TestNG.
const HOOKS: [[&str; 3]; 5] = [
    ["Test", "Test", "Test"],
    ["BeforeEach", "Before", "BeforeMethod"],
    ["AfterEach", "After", "AfterMethod"],
    ["BeforeAll", "BeforeClass", "BeforeClass"],
    ["AfterAll", "AfterClass", "AfterClass"],
];
const WITH_ONE_VALUE: [&str; 4] = ["assertTrue", "assertFalse", "assertNull", "assertNotNull"];
const WITH_TWO_VALUES: [&str; 5] =
    ["assertEquals", "assertNotEquals", "assertSame", "assertNotSame", "assertArrayEquals"];

pub(super) fn edits(unit: &Unit, framework: Framework) -> Vec<Edit> {
    let (source, mut edits) = (&unit.source, Vec::new());
    // It has no annotations to turn others into.
    if framework == Framework::JUnit3 {
        return edits;
    }
    for node in source.root().descendants() {
        match node.kind() {
            Kind::Annotation => edits.extend(annotation(unit, node, framework)),
            Kind::MethodInvocation => edits.extend(assertion(node, framework).unwrap_or_default()),
            Kind::ClassDeclaration if node.parent() == Some(source.root()) => {
                let has_tests =
                    node.descendants().any(|it| it.is(Kind::MethodDeclaration) && is_test(it));
                edits.extend(has_tests.then(|| visible(node, framework)).flatten());
            }
            _ => {}
        }
    }
    let has_no_test = !methods(source).any(is_test);
    for method in methods(source) {
        let is_hook = |name| HOOKS.as_flattened().contains(&name);
        if has_no_test && looks_like_a_test(method) {
            edits.push(Edit::insert(
                method.start(),
                format!("@Test\n{}", source.indent_at(method.start())),
            ));
        } else if !method.annotations().filter_map(Node::annotation_name).any(is_hook) {
            continue;
        }
        edits.extend(visible(method, framework));
    }
    edits
}

fn looks_like_a_test(method: Node<'_>) -> bool {
    let mut calls =
        method.descendants().filter(|it| it.is(Kind::MethodInvocation)).filter_map(Node::name);
    method.part(Kind::VoidType).is_some()
        && method.parameters().next().is_none()
        && calls.any(|name| name.starts_with("assert") || name == "verify")
}

/// JUnit 5 runs whatever isn't private, and the others only what is public.
fn visible(declaration: Node<'_>, framework: Framework) -> Option<Edit> {
    let wanted = if framework == Framework::Jupiter { "" } else { "public " };
    let hiding = declaration.modifiers().find(|it| ["private", "protected"].contains(&it.text()));
    if let Some(hiding) = hiding {
        return Some(Edit::replace(hiding.start()..hiding.end() + 1, wanted));
    }
    let keyword = declaration.modifiers().find(|it| !it.is(Kind::Annotation));
    let first = keyword.or_else(|| declaration.children().find(|it| !it.is(Kind::Modifiers)))?;
    (!declaration.has_modifier("public")).then(|| Edit::insert(first.start(), wanted))
}

fn annotation(unit: &Unit, node: Node<'_>, framework: Framework) -> Vec<Edit> {
    let (Some(name), is_junit_5) = (node.annotation_name(), framework == Framework::Jupiter) else {
        return Vec::new();
    };
    let starts_mockito =
        matches!(name, "RunWith" | "ExtendWith") && node.text().contains("Mockito");
    let replacement = match (name, framework) {
        ("RunWith", Framework::Jupiter) if starts_mockito => "@ExtendWith(MockitoExtension.class)",
        ("ExtendWith", Framework::JUnit4) if starts_mockito => "@RunWith(MockitoJUnitRunner.class)",
        ("DisplayName", _) if !is_junit_5 => {
            let rest = unit.source.text().get(node.end()..).unwrap_or_default();
            return vec![Edit::delete(
                node.start()..node.end() + rest.len() - rest.trim_start().len(),
            )];
        }
        ("Test", Framework::Jupiter) if node.get(Role::Arguments).is_some() => {
            let mut edits = expecting(unit, node).unwrap_or_default();
            edits.push(Edit::replace(node.range(), "@Test"));
            return edits;
        }
        _ => {
            let column = match framework {
                Framework::Jupiter => 0,
                Framework::JUnit4 => 1,
                Framework::TestNg | Framework::JUnit3 => 2,
            };
            let own = HOOKS.iter().find(|row| row.contains(&name)).map(|row| row[column]);
            let renamed = node.get(Role::Name).zip(own);
            return renamed.map(|(old, new)| Edit::replace(old.range(), new)).into_iter().collect();
        }
    };
    vec![Edit::replace(node.range(), replacement)]
}

/// `@Test(expected = …)` becomes `assertThrows` around the last statement.
fn expecting(unit: &Unit, annotation: Node<'_>) -> Option<Vec<Edit>> {
    let pair =
        annotation.arguments().find(|it| it.name().is_some_and(|it| it.starts_with("expected")))?;
    let opening = format!("assertThrows({}, () -> ", pair.get(Role::Value)?.text());
    let last = annotation.enclosing(Kind::MethodDeclaration)?.get(Role::Body)?.last_part()?;
    let call = last.of(Kind::ExpressionStatement).and_then(Node::first_part);
    let indent = unit.source.indent_at(last.start());
    Some(match call {
        Some(call) => vec![Edit::insert(call.start(), opening), Edit::insert(call.end(), ")")],
        None => vec![
            Edit::insert(last.start(), format!("{opening}{{\n{indent}    ")),
            Edit::insert(last.end(), format!("\n{indent}}});")),
        ],
    })
}

/// JUnit 4 takes an assertion's message first, and the others last.
fn assertion(call: Node<'_>, framework: Framework) -> Option<Vec<Edit>> {
    let name = call.name().filter(|it| it.starts_with("assert") || *it == "fail")?;
    let mut edits = Vec::new();
    if let Some(owner) = call.get(Role::Object) {
        let class = owner.text().rsplit('.').next()?;
        let is_junits =
            ["Assert", "Assertions"].contains(&class) && !name.starts_with("assertThat");
        edits
            .push(is_junits.then_some(Edit::delete(owner.start()..call.get(Role::Name)?.start()))?);
    }
    let arguments: Vec<Node<'_>> = call.arguments().collect();
    let has_message = (WITH_ONE_VALUE.contains(&name) && arguments.len() == 2)
        || (WITH_TWO_VALUES.contains(&name) && arguments.len() == 3);
    let (Some(first), Some(last)) = (arguments.first(), arguments.last()) else {
        return Some(edits);
    };
    let (wrong, right) = if framework == Framework::JUnit4 { (last, first) } else { (first, last) };
    if has_message && wrong.is(Kind::StringLiteral) && !may_be_a_message(*right) {
        let mut texts: Vec<&str> = arguments.iter().map(|it| it.text()).collect();
        if wrong == first {
            texts.rotate_left(1)
        } else {
            texts.rotate_right(1)
        }
        edits.push(Edit::replace(first.start()..last.end(), texts.join(", ")));
    }
    Some(edits)
}

fn may_be_a_message(argument: Node<'_>) -> bool {
    match argument.kind() {
        Kind::StringLiteral | Kind::LambdaExpression => true,
        Kind::BinaryExpression => argument.operator() == Some("+") && argument.text().contains('"'),
        _ => ["message", "msg"].contains(&argument.text()),
    }
}
