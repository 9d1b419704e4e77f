//! The project's own collections, where they may break what the JDK's contracts promise.

use rustc_hash::FxHashSet;

use crate::java::symbols::Name;
use crate::java::{File, Project, jdk};
use crate::rules::prelude::*;

/// Whether `isEmpty()` and `size()` may disagree for a value of the JDK's type `container`.
pub(in crate::rules) fn may_measure_oddly(cx: &Context<'_>, container: &str) -> bool {
    cx.project.survey(Oddities::of).in_measuring.contains(container)
}

/// Whether `contains` and `indexOf` may disagree for a value of the JDK's type `container`.
pub(in crate::rules) fn may_search_oddly(cx: &Context<'_>, container: &str) -> bool {
    cx.project.survey(Oddities::of).in_searching.contains(container)
}

/// The JDK's types that have an odd subclass in the project.
#[derive(Default)]
struct Oddities {
    in_measuring: FxHashSet<Name>,
    in_searching: FxHashSet<Name>,
}

impl Oddities {
    fn of(project: &Project) -> Self {
        let mut found = Self::default();
        for home in project.homes().iter().filter(|it| !it.unit.package.starts_with("java.")) {
            let file = File::new(project, home);
            let all = home.unit.source.root().descendants();
            for method in all.filter(|it| it.is(Kind::MethodDeclaration)) {
                found.add(&file, method);
            }
        }
        found
    }

    fn add<'a>(&mut self, file: &File<'a>, method: Node<'a>) -> Option<()> {
        let (name, arity) = (method.name()?, method.parameters().count());
        let (twin, odd_types) = match (name, arity) {
            ("size", 0) => ("isEmpty", &mut self.in_measuring),
            ("isEmpty", 0) => ("size", &mut self.in_measuring),
            ("contains", 1) => ("indexOf", &mut self.in_searching),
            ("indexOf", 1) => ("contains", &mut self.in_searching),
            _ => return None,
        };
        let class = file.class_around(method)?;
        let ancestry = file.ancestry(&class.name)?;
        let owner = ancestry.classes.iter().find(|it| !it.methods_named(twin).is_empty())?;
        let is_left_behind = owner.name.starts_with("java.")
            && !owner.is_interface()
            && (arity == 1 || !owner.flags.has(Flags::ABSTRACT));
        if is_left_behind || (name == "isEmpty" && method.descendants().any(may_inspect_elements)) {
            let names = ancestry.classes.iter().map(|it| it.name.clone());
            odd_types.extend(names.filter(|it| jdk::is_container(it)));
        }
        Some(())
    }
}

fn may_inspect_elements(code: Node<'_>) -> bool {
    code.kind().is_loop() || (code.is(Kind::MethodInvocation) && code.arguments().next().is_some())
}
