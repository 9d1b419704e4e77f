//! A call on an immutable value whose result is dropped, as if it changed the value.

use super::reading::{around, call_on, called, catches, chain, handlers, starts_with_any};
use crate::java::symbols::Flags;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Access, Edit, File, Variable};
use crate::scan::rule::{Declined, Repair, Ruling, Spot};

const IMMUTABLE: &str = "java.lang.String java.math.Big java.time. java.nio.file.Path";
const CHANGES: &str = "abs add concat divide minus movePoint multiply negate normalize plus pow \
    replace resolve round setScale strip substring subtract toAbsolutePath toLowerCase toUpperCase \
    trim truncatedTo with";
/// A call may be made only to learn whether it throws one of these.
const PROBES: &str = "ArithmeticException DateTimeException IllegalArgumentException \
    IndexOutOfBoundsException InvalidPathException NullPointerException PatternSyntaxException \
    StringIndexOutOfBoundsException";
const NO_PLACE: Declined = Declined::unsure(
    "There is no variable that could take the result and is read afterwards. Use the result, or \
     remove the call.",
);

pub(super) fn triage<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let dropped = || {
        let call = std::iter::successors(Some(spot.at), |it| call_on(*it)).last()?;
        let statement = call.parent()?.of(Kind::ExpressionStatement)?;
        let class = file.type_of(call.get(Role::Object)?)?;
        let name =
            class.class_name().filter(|it| !it.contains("Builder") && !it.contains("Buffer"))?;
        (starts_with_any(IMMUTABLE, name)
            && starts_with_any(CHANGES, called(call)?)
            && file.type_of(call)?.is(name)
            && !statement.parent()?.is(Kind::SwitchRule)
            && !call.text().contains("UNNECESSARY")
            && !handlers(call).any(|it| catches(it, PROBES)))
        .then_some(call)
    };
    dropped().into()
}

pub(super) fn fix<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let call = spot.at;
    let target = chain(call).last().filter(|it| can_take(file, *it, call) == Some(true));
    let name = target.ok_or(NO_PLACE)?.text();
    let caution =
        format!("`{name}` now has the new value. Check that the code after it expects that.");
    let edits = vec![Edit::insert(call.start(), format!("{name} = "))];
    Ok(Repair { edits, cautions: vec![caution], ..Repair::default() })
}

fn can_take<'a>(file: &File<'a>, target: Node<'a>, call: Node<'a>) -> Option<bool> {
    let class = file.type_of(call)?;
    if !chain(call).all(|it| file.type_of(it).is_some_and(|it| it.is_same(&class))) {
        return Some(false);
    }
    Some(match file.variable(target)? {
        Variable::Field(field) => {
            let is_own = target.get(Role::Object).is_none_or(|it| it.is(Kind::This));
            is_own && !field.flags.has(Flags::FINAL | Flags::STATIC)
        }
        Variable::Local(local) => {
            let uses = file.references(local)?;
            let repeats = around(call).any(|it| it.kind().is_loop() && !it.contains(local));
            let is_read =
                uses.iter().any(|it| it.start() >= call.end() && it.access() != Access::Write);
            (is_read || repeats)
                && !local.has_modifier("final")
                && !uses.iter().any(|it| it.captures(local))
        }
    })
}
