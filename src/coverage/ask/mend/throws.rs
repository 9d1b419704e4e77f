//! Lets the methods of a test class pass on checked exceptions.

use super::methods;
use crate::java::symbols::Type;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File};

pub(super) fn edits(file: &File<'_>) -> Vec<Edit> {
    let is_checked = |thrown: &Type| {
        let unchecked = ["java.lang.RuntimeException", "java.lang.Error"].map(Type::named);
        thrown.class_name().is_some()
            && unchecked.iter().all(|it| file.is_subtype(thrown, it) != Some(true))
    };
    let may_throw = |call| match file.call(call) {
        Some(call) => call.throws.iter().any(is_checked),
        // A matcher as an argument leaves the choice among overloads open.
        None => file
            .candidates(call)
            .is_some_and(|all| all.found.iter().flat_map(|it| &it.throws).any(is_checked)),
    };
    let edit = |method| {
        let overrides = |it: Node<'_>| it.annotation_name() == Some("Override");
        let body =
            Node::get(method, Role::Body).filter(|_| !method.annotations().any(overrides))?;
        let now = body.descendants_while(|it| !it.kind().runs_later());
        let mut calls = now.filter(|it| {
            matches!(it.kind(), Kind::MethodInvocation | Kind::ObjectCreationExpression)
        });
        let stated = method.part(Kind::Throws);
        let is_wide = stated
            .is_some_and(|it| it.parts().any(|it| ["Exception", "Throwable"].contains(&it.text())));
        let range = method.get(Role::Parameters)?.end()..body.start();
        (!is_wide && calls.any(may_throw)).then(|| Edit::replace(range, " throws Exception "))
    };
    methods(file.source()).filter_map(edit).collect()
}
