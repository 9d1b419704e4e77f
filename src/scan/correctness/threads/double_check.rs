//! Lazy initialisation that reads a plain field outside its lock.

use crate::java::symbols::Flags;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Access, Edit, File, Variable};
use crate::scan::code::CROWDED;
use crate::scan::correctness::guards::null_test_of;
use crate::scan::correctness::reading::{around, own_code};
use crate::scan::rule::{Declined, Repair, Ruling, Spot};

pub(in crate::scan) fn triage<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let Some(locked) = spot.at.of(Kind::SynchronizedStatement) else { return Ruling::Unrelated };
    let is_under_lock =
        |it: Node<'a>| it.is(Kind::SynchronizedStatement) || it.has_modifier("synchronized");
    if around(locked).any(is_under_lock) {
        return Ruling::Unrelated;
    }
    let mut targets = own_code(locked).filter(|it| it.access() == Access::Write);
    let Some((name, is_immutable)) = targets.find_map(|it| checked_twice(file, locked, it)) else {
        return Ruling::Unrelated;
    };
    if is_immutable {
        return Ruling::Harmless(
            "The value is immutable, so no thread can see it half made.".to_owned(),
        );
    }
    Ruling::Flaw(Spot::of(name))
}

pub(in crate::scan) fn fix<'a>(_: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let declaration = spot.at.enclosing(Kind::FieldDeclaration);
    let alone = declaration.filter(|it| it.all(Role::Declarator).count() == 1);
    let class = alone.and_then(|it| it.get(Role::Type)).ok_or(CROWDED)?;
    Ok(vec![Edit::insert(class.start(), "volatile ")].into())
}

/// The name in the declaration of the field that `target` sets, and whether its class is immutable.
fn checked_twice<'a>(
    file: &File<'a>,
    locked: Node<'a>,
    target: Node<'a>,
) -> Option<(Node<'a>, bool)> {
    let Variable::Field(field) = file.variable(target)? else { return None };
    let declarator =
        file.declaration(field.origin).filter(|_| !field.flags.has(Flags::VOLATILE))?;
    let (uses, member) = (file.references(declarator)?, around(locked).last()?);
    let is_tested = |used: &Node<'a>| {
        let holder = used.parent().and_then(|it| match it.kind() {
            Kind::AssignmentExpression => file.local(it.get(Role::Left)?),
            _ => it.of(Kind::VariableDeclarator),
        });
        let copies = holder.and_then(|it| file.references(it)).unwrap_or_default();
        copies.iter().chain([used]).any(|it| null_test_of(*it).is_some())
    };
    let tests = || uses.iter().filter(|it| it.start() < target.start() && is_tested(it));
    let is_immutable = field.declared_type.is_string() || field.declared_type.unboxed().is_some();
    (tests().any(|it| locked.contains(*it))
        && tests().any(|it| member.contains(*it) && it.end() <= locked.start()))
    .then_some((declarator.get(Role::Name)?, is_immutable))
}
