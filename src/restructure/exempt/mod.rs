//! The classes that a stage makes no sense for, and the boundaries that no code may cross.

pub(super) mod aspects;
pub(super) mod boundaries;
#[cfg(test)]
mod tests;

use super::prelude::*;

const ENTITIES: &str = "Entity Embeddable MappedSuperclass Table Document Node RedisHash \
    PersistenceCapable DynamoDbBean TableName";
const MAPPED: &str = "Data Value XmlRootElement XmlType JsonIgnoreProperties JsonInclude \
    JsonDeserialize JsonSerialize ConfigurationProperties";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Nature {
    Record,
    /// Also an annotation type.
    Interface,
    Enum,
    Entity,
    /// A DTO, or any other class that only carries its fields.
    DataHolder,
    /// Any other class.
    Ordinary,
}

/// Of a type's declaration.
pub(super) fn nature(class: Node<'_>) -> Nature {
    match class.kind() {
        Kind::RecordDeclaration => Nature::Record,
        Kind::InterfaceDeclaration | Kind::AnnotationTypeDeclaration => Nature::Interface,
        Kind::EnumDeclaration | Kind::EnumConstant => Nature::Enum,
        _ if class.annotation_among(ENTITIES).is_some() => Nature::Entity,
        _ if holds_data(class) => Nature::DataHolder,
        _ => Nature::Ordinary,
    }
}

/// The declaration of the innermost named type that `node` is or lies in.
pub(super) fn type_around(node: Node<'_>) -> Option<Node<'_>> {
    std::iter::once(node).chain(node.ancestors()).find(|it| it.kind().is_type_declaration())
}

/// `Exempt` unless `node` is or lies in an ordinary class. `so` ends the sentence "`A` is a record,
/// so …", as "it takes no collaborators" does.
pub(super) fn only_ordinary(node: Node<'_>, so: &str) -> Result<(), Declined> {
    let Some(class) = type_around(node) else { return Ok(()) };
    let what = match nature(class) {
        Nature::Ordinary => return Ok(()),
        Nature::Record => "is a record",
        Nature::Interface => "is an interface",
        Nature::Enum => "is an enum",
        Nature::Entity => "is an entity",
        Nature::DataHolder => "only holds data",
    };
    Err(Declined::Exempt(format!("`{}` {what}, so {so}.", class.name().unwrap_or_default())))
}

fn holds_data(class: Node<'_>) -> bool {
    let name = class.name().unwrap_or_default();
    let is_factory = |it: &Node<'_>| {
        it.get(Role::Type)
            .is_some_and(|it| it.text().contains(name) || it.text().ends_with("Builder"))
    };
    let members = || {
        let all = class.get(Role::Body).into_iter().flat_map(Node::parts);
        all.filter(|it| {
            !it.has_modifier("static") || (it.is(Kind::MethodDeclaration) && !is_factory(it))
        })
    };
    let mut methods = members().filter(|it| it.is(Kind::MethodDeclaration));
    let is_bean = class.annotation_among("Service Component Repository Controller RestController");
    is_bean.is_none()
        && (["Dto", "DTO"].iter().any(|it| name.ends_with(it))
            || class.annotation_among(MAPPED).is_some()
            || (members().any(|it| it.is(Kind::FieldDeclaration)) && methods.all(only_carries)))
}

/// An accessor, or a method that every value has.
fn only_carries(method: Node<'_>) -> bool {
    let is_plain = |it: Node<'_>| {
        matches!(it.kind(), Kind::Identifier | Kind::This)
            || (it.is(Kind::FieldAccess) && it.first_part().is_some_and(|it| it.is(Kind::This)))
    };
    let passes_on = |statement: Node<'_>| match (statement.kind(), statement.first_part()) {
        (Kind::ReturnStatement, Some(value)) => is_plain(value.bare()),
        (Kind::ExpressionStatement, Some(it)) => {
            it.operator() == Some("=") && it.parts().all(is_plain)
        }
        _ => false,
    };
    matches!(method.name(), Some("equals" | "hashCode" | "toString" | "compareTo" | "clone"))
        || method
            .get(Role::Body)
            .is_some_and(|body| body.first_part().is_some() && body.parts().all(passes_on))
}
