//! Deserialisation that builds whichever classes its data names.

use super::values::{self, call_on, calls, class_of, makings};
use crate::java::File;
use crate::java::symbols::Origin;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code::taker_of;
use crate::scan::flow::{self, Danger, Judgement};
use crate::scan::rule::{Ruling, Spot};

pub(super) fn triage_stream<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let is_filtered = |used: Node<'a>| {
        call_on(used).or(taker_of(used)).is_some_and(|it| calls(it, &["setObjectInputFilter"]))
    };
    let is_java_stream = class_of(file, spot.at) != "XMLDecoder";
    if values::uses(file, spot.at).into_iter().any(is_filtered)
        || is_java_stream && !file.mentions().in_code("setSerialFilter").is_empty()
    {
        return Ruling::Harmless("An `ObjectInputFilter` limits the classes.".to_owned());
    }
    if chooses_classes(file, spot.at) {
        return Ruling::Harmless("The stream's own `resolveClass` chooses the classes.".to_owned());
    }
    Ruling::Flaw(spot)
}

/// `made` is a `new`, or else part of a subclass's call to `super`.
fn chooses_classes<'a>(file: &File<'a>, made: Node<'a>) -> bool {
    let class = match made.get(Role::Body) {
        Some(body) => file.class_of(body),
        None if made.is(Kind::ObjectCreationExpression) => {
            file.type_of(made).and_then(|it| file.class(it.class_name()?))
        }
        None => {
            made.enclosing(Kind::ExplicitConstructorInvocation).and_then(|it| file.class_around(it))
        }
    };
    class.is_some_and(|class| {
        class
            .methods_named("resolveClass")
            .iter()
            .any(|it| matches!(it.origin, Origin::Source { .. }))
    })
}

/// SnakeYAML 2.0 made `new Yaml()` safe. Where no jar tells the version, only a document that is
/// known to come from outside is worth a finding.
pub(super) fn triage_yaml<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let mut settings = spot.at.arguments().flat_map(|it| makings(file, it));
    if settings.any(|it| it.text() == "SafeConstructor") {
        return Ruling::Unrelated;
    }
    let loads = values::uses(file, spot.at).into_iter().filter_map(call_on);
    let inputs = loads
        .filter(|it| calls(*it, &["load", "loadAs", "loadAll"]))
        .filter_map(|it| it.arguments().next());
    let is_old = file
        .class("org.yaml.snakeyaml.Yaml")
        .is_some_and(|it| !matches!(it.origin, Origin::Source { .. }));
    let is_open = |input: &Node<'a>| match flow::judge(file, *input, Danger::Objects) {
        Judgement::Tainted(_) => true,
        Judgement::Harmless(_) => false,
        Judgement::Unknown => {
            is_old
                && !makings(file, *input)
                    .iter()
                    .any(|it| calls(*it, &["getResource", "getResourceAsStream"]))
        }
    };
    if inputs.filter(is_open).count() == 0 {
        return Ruling::Unrelated;
    }
    if file.class("org.yaml.snakeyaml.inspector.TagInspector").is_some() {
        return Ruling::Harmless("SnakeYAML 2 builds no classes that a document names.".to_owned());
    }
    Ruling::Flaw(spot)
}
