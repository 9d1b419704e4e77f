//! The controller's other fields: which can be passed, and which the service has too.

use super::service::Service;
use crate::java::Access;
use crate::java::symbols::{Field, Flags};
use crate::restructure::prelude::*;

/// With these, two fields of one type may hold different objects.
const SELECTORS: [&str; 5] = ["Qualifier", "Named", "Resource", "Scope", "Dependent"];

/// The name of the service's field that surely holds the same bean.
pub(super) fn twin_of<'a>(file: &File<'a>, service: &Service<'a>, field: &Field) -> Option<String> {
    let (target, application) = (service.target(), file.project.application());
    let class = field.declared_type.class_name().filter(|it| application.layer(it).is_some())?;
    let mut alike =
        target.class.fields.iter().filter(|it| it.declared_type.is_same(&field.declared_type));
    let twin = alike.next().filter(|it| alike.next().is_none() && !it.flags.has(Flags::STATIC))?;
    let subtypes = application.subtypes_of(class);
    let names: Vec<&str> = subtypes.iter().map(|it| &***it).chain([class]).collect();
    let beans = names.iter().filter_map(|it| file.locate(file.class(it)?.origin));
    let mut annotations =
        beans.flat_map(|(_, it)| it.annotations()).filter_map(Node::annotation_name);
    let may_differ = |file: &File<'a>| {
        let mut created =
            file.nodes(Kind::ObjectCreationExpression).iter().filter_map(|it| file.type_of(*it));
        SELECTORS.iter().any(|it| !file.mentions().in_code(it).is_empty())
            || created.any(|it| names.iter().any(|name| it.is(name)))
    };
    let is_shared = subtypes.len() <= 1
        && !annotations.any(|it| SELECTORS.contains(&it) || it == "Stateful")
        && !names.iter().any(|it| is_made_by_hand(file, it))
        && !may_differ(file)
        && !may_differ(&target.file)
        && is_set_once(&target.file, target.file.declaration(twin.origin)?);
    is_shared.then(|| twin.name.to_string())
}

/// A factory method or an XML file may define several beans of `class`.
fn is_made_by_hand(file: &File<'_>, class: &str) -> bool {
    let (simple, words) =
        (class.rsplit('.').next().unwrap_or(class), &file.project.setting.resource_words);
    let mut texts =
        file.project.homes().iter().filter(|it| !it.is_test()).map(|it| it.unit.source.text());
    (words.contains(simple) && words.contains("beans"))
        || texts.any(|it| {
            it.contains(simple) && (it.contains("@Bean") || it.contains("inject.Produces"))
        })
}

/// Whether only building or injecting the object writes the field.
pub(super) fn is_set_once<'a>(file: &File<'a>, declarator: Node<'a>) -> bool {
    let builds = |member: Node<'a>| {
        member.is(Kind::ConstructorDeclaration)
            || member.annotation_among("Autowired Inject EJB").is_some()
    };
    let is_fine =
        |it: &Node<'a>| it.access() == Access::Read || it.outermost_member().is_some_and(builds);
    declarator.has_modifier("final")
        || file.references(declarator).is_some_and(|all| all.iter().all(is_fine))
}
