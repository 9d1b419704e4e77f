//! The tests that would break: a mock of the service has none of the logic that moves there.

use super::logic::Handler;
use super::service::Service;
use crate::java::Home;
use crate::restructure::prelude::*;

const MOCKS: &str = "Mock MockBean MockitoBean InjectMock Mocked Injectable";

pub(super) fn check(
    file: &File<'_>,
    handler: &Handler<'_>,
    service: &Service<'_>,
) -> Result<(), Declined> {
    let names = [service.name(), service.target().declaration.name().unwrap_or_default()];
    let mut tests = file.project.homes().iter().filter(|it| it.is_test());
    let Some(test) = tests.find(|it| mocks(it, &names) && reaches(it, handler)) else {
        return Ok(());
    };
    let test = test.path.rsplit('/').next().unwrap_or_default().trim_end_matches(".java");
    Err(Declined::Harmful(format!(
        "`{test}` tests this handler with a mock of `{}`, so it would lose the logic that it checks. \
         Move the logic and those tests together.",
        service.name()
    )))
}

fn mocks(test: &Home, classes: &[&str]) -> bool {
    let source = &test.unit.source;
    let names_it = |node: Node<'_>| node.segments().any(|it| classes.contains(&it));
    classes.iter().any(|it| source.text().contains(it))
        && source.root().descendants().any(|node| match node.kind() {
            Kind::MethodInvocation => {
                matches!(node.name(), Some("mock" | "createMock"))
                    && node
                        .parent()
                        .is_some_and(|it| names_it(it) || it.type_node().is_some_and(names_it))
            }
            Kind::FieldDeclaration | Kind::FormalParameter => {
                node.annotation_among(MOCKS).is_some() && names_it(node)
            }
            Kind::ClassDeclaration => node.annotation_among(MOCKS).is_some_and(names_it),
            _ => false,
        })
}

/// Whether it calls the handler, or spells the last fixed part of its path.
fn reaches(test: &Home, handler: &Handler<'_>) -> bool {
    let parts = handler.route.split('/').skip(1).filter(|it| !it.contains(['{', '*']));
    let part = format!("/{}", parts.last().unwrap_or_default());
    let source = &test.unit.source;
    let knows_controller = source.text().contains(&handler.method.enclosing_symbol());
    source.root().descendants().any(|node| match node.kind() {
        Kind::StringLiteral => node.text().contains(&part),
        Kind::MethodInvocation => {
            knows_controller
                && node.get(Role::Object).is_some()
                && node.name() == handler.method.name()
        }
        _ => false,
    })
}
