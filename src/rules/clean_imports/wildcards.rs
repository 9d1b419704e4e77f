//! Which of a file's wildcards could supply a type's name.

use crate::java::Import;
use crate::rules::prelude::*;

/// Whether surely neither the file's package nor another wildcard has a type called `name`, so that
/// `package.*` alone supplies it.
pub(super) fn has_no_rival(cx: &Context<'_>, package: &str, name: &str) -> bool {
    let lacks = |home: &str| match cx.ancestry(home) {
        Some(all) => {
            let mut members = all.classes.iter().flat_map(|class| &class.member_types);
            all.is_complete() && members.all(|(member, _)| **member != *name)
        }
        None => home == package || cx.exports(home, name) == Some(false),
    };
    let is_harmless = |it: &Import| it.single().is_some() || (!it.is_module && lacks(&it.name));
    cx.package_has(&cx.unit.package, name) == Some(false)
        && lacks("java.lang")
        && cx.unit.imports.iter().all(|(_, import)| is_harmless(import))
}
