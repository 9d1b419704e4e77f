//! Private fields that nothing reads, and the statements that assign them.

use std::iter::successors;

use super::members::member_removal;
use crate::java::symbols::Origin;
use crate::java::{File, Meaning, SerialForm, jdk};
use crate::rules::prelude::*;

/// A field with one of these in its name is there to take up room, or to be found in the class file.
const DELIBERATE: [&str; 6] = ["pad", "reserve", "dummy", "filler", "copyright", "rcsid"];

const TABLE_ROWS: usize = 5;

/// From this length on, an array that nobody reads is there to take up memory.
const BALLAST: i64 = 1 << 16;

/// The edits that remove an unread field, and the statements that assign it. `is_idle` vouches for
/// an initial value that may have an effect as far as the semantic model knows.
pub(crate) fn removal<'a>(
    file: &File<'a>,
    declarator: Node<'a>,
    is_idle: impl Fn(Node<'a>) -> bool,
) -> Option<(Vec<Edit>, Vec<Node<'a>>)> {
    let field = declarator
        .parent()
        .filter(|it| it.has_modifier("private") && !it.has_modifier("volatile"))?;
    let name = declarator.get(Role::Name)?;
    let mut mentions = file.mentions().in_code(name.text()).iter();
    if mentions
        .any(|it| it.is_used_as_value() && store_at(*it).is_none() && file.local(*it).is_none())
    {
        return None;
    }
    let stores: Vec<_> =
        file.references(declarator)?.into_iter().map(store_at).collect::<Option<_>>()?;
    let (body, kept) = (field.parent()?, file.variable_type(declarator));
    let held =
        Held { is_primitive: kept.as_ref().is_some_and(|it| it.primitive().is_some()), kept };
    let initial = declarator.get(Role::Value);
    // The static initialiser might go with it.
    let is_in_form = field.has_modifier("static")
        && file.serial_form(body) == SerialForm::Derived
        && !(stores.is_empty()
            && initial.is_none_or(|it| {
                field.has_modifier("final")
                    && file.is_constant(it) == Some(true)
                    && held.is_constant_type()
            }));
    if is_in_form
        || initial.is_some_and(|it| {
            !is_idle(it) && (!held.takes_quietly(file, it) || file.effects(it) != Effects::None)
        })
        || is_deliberate(name.text())
        || is_in_table(field)
        || file.mentions().is_documented(name.text())
        || hides_inherited(file, field, name.text())?
        || file.is_field_exposed(declarator)
        || file.removal_may_change_serial_form(declarator)
    {
        return None;
    }
    let mut edits = vec![declarator_removal(file, field, declarator)?];
    for store in &stores {
        (store.enclosing(Kind::TypeBody) == Some(body)).then_some(())?;
        edits.push(store_removal(file, *store, &stores, &held)?);
    }
    Some((edits, stores))
}

/// The statement that does nothing but assign or step what `used` names.
pub(crate) fn store_at(used: Node<'_>) -> Option<Node<'_>> {
    let statement = used.ancestors().nth(1)?.of(Kind::ExpressionStatement)?;
    let is_own = used.get(Role::Object).is_none_or(|it| it.is(Kind::This));
    let is_in_list = matches!(statement.parent()?.kind(), Kind::Block | Kind::SwitchGroup);
    (used.access() != Access::Read && is_own && is_in_list).then_some(statement)
}

struct Held {
    kept: Option<Type>,
    is_primitive: bool,
}

impl Held {
    fn is_constant_type(&self) -> bool {
        self.is_primitive || self.kept.as_ref().is_some_and(Type::is_string)
    }

    /// Whether storing `value` unboxes and casts nothing, and keeps nothing alive that could be missed.
    fn takes_quietly<'a>(&self, file: &File<'a>, value: Node<'a>) -> bool {
        if value.descendants().any(|it| has_purpose(file, it)) {
            return false;
        }
        if self.is_primitive {
            return file.primitive_type(value).is_some();
        }
        let is_fresh = match value.bare().kind() {
            Kind::ObjectCreationExpression => file.effects(value) == Effects::None,
            Kind::ArrayCreationExpression | Kind::ArrayInitializer => {
                let mut names =
                    value.descendants().filter(|it| it.is_used_as_value() || it.is(Kind::This));
                names.all(|it| file.primitive_type(it).is_some())
            }
            kind => kind.is_literal() || file.constant(value).is_some(),
        };
        is_fresh || (file.is_plain_value(value) && !file.has_weak_references())
    }
}

fn store_removal<'a>(
    file: &File<'a>,
    store: Node<'a>,
    all: &[Node<'a>],
    held: &Held,
) -> Option<Edit> {
    let write = store.first_part()?;
    let is_step = write.operator() != Some("=");
    if (is_step && (!held.is_primitive || matches!(write.operator()?, "/=" | "%=")))
        || file.removal_may_change_serial_form(store)
    {
        return None;
    }
    let value = write.get(Role::Right);
    value.is_none_or(|it| held.takes_quietly(file, it)).then_some(())?;
    let Some(call) = value.filter(|it| file.effects(*it) != Effects::None) else {
        let has_more =
            store.parent()?.parts().any(|it| it.kind().is_statement() && !all.contains(&it));
        let is_bare = layout::comment_above(file.unit, store.start()).is_none()
            && layout::comments_beside(file.unit, store.range()).is_empty();
        return (has_more && is_bare).then(|| layout::remove(file.source(), store.range()));
    };
    // A generic result is cast, which can fail. A lone `getX();` would only puzzle.
    let method = &file.call(call.of(Kind::MethodInvocation)?)?.method;
    let is_query =
        ["get", "is", "has", "to", "size", "length"].iter().any(|it| method.name.starts_with(it))
            || (matches!(method.origin, Origin::Jdk { .. })
                && (method.is_static() || !jdk::is_container(&method.owner)));
    let target = store.start()..call.start();
    (method.result == method.result.erased()
        && !is_query
        && file.unit.comments_in(target.clone()).is_empty())
    .then(|| Edit::delete(target))
}

fn declarator_removal<'a>(file: &File<'a>, field: Node<'a>, declarator: Node<'a>) -> Option<Edit> {
    let before = declarator.previous().filter(|it| it.is(Kind::VariableDeclarator));
    let range = match (before, declarator.next()) {
        (_, Some(next)) => declarator.start()..next.start(),
        (Some(before), None) => before.end()..declarator.end(),
        (None, None) => return member_removal(file, field),
    };
    layout::comments_beside(file.unit, field.range()).is_empty().then(|| Edit::delete(range))
}

fn is_deliberate(name: &str) -> bool {
    let number = name.strip_prefix(['p', 'q']).or_else(|| name.strip_prefix("unused"));
    let is_numbered = number.is_some_and(|it| it.parse::<u16>().is_ok());
    is_numbered || DELIBERATE.iter().any(|it| name.to_lowercase().contains(it))
}

/// A run of numbers, such as a protocol's codes, is worth more when it is complete.
fn is_in_table(field: Node<'_>) -> bool {
    let is_row = |it: &Node<'_>| {
        it.is(Kind::FieldDeclaration)
            && it.has_modifier("static")
            && it.has_modifier("final")
            && it.get(Role::Type).is_some_and(|it| it.is(Kind::PrimitiveType))
    };
    let above = successors(field.previous(), |it| it.previous()).take_while(is_row);
    let below = successors(field.next(), |it| it.next()).take_while(is_row);
    is_row(&field) && above.chain(below).nth(TABLE_ROWS - 2).is_some()
}

/// Subclasses would then inherit the hidden field, in place of what they mean by that name now.
fn hides_inherited<'a>(file: &File<'a>, field: Node<'a>, name: &str) -> Option<bool> {
    let ancestry = file.ancestry(&file.class_around(field)?.name)?;
    let mut above = ancestry.classes.iter().skip(1).flat_map(|it| &it.fields);
    Some(above.any(|it| *it.name == *name && !it.flags.has(Flags::PRIVATE)))
}

/// Loading a class, taking up memory, or casting a field of a generic type.
pub(crate) fn has_purpose<'a>(file: &File<'a>, part: Node<'a>) -> bool {
    match part.kind() {
        Kind::ClassLiteral => true,
        Kind::DimensionsExpr => {
            let length = part.last_part().and_then(|it| file.constant(it)?.integer());
            length.is_none_or(|length| length >= BALLAST)
        }
        Kind::Identifier | Kind::FieldAccess => matches!(file.meaning(part),
            Some(Meaning::Field(field, seen)) if field.declared_type.erased() != seen.erased()),
        _ => false,
    }
}
