//! The imports that the code in hand needs, and the libraries behind them.

use std::collections::{BTreeMap, BTreeSet};

use super::uses::Uses;
use super::written::Style;
use crate::java::library::Library;
use crate::java::{File, Import};

/// A wildcard is needed if it supplies a name, or might supply one that wasn't resolved.
pub(super) fn needed<'a>(file: &File<'a>, uses: &Uses<'a>) -> Vec<&'a Import> {
    let is_needed = |import: &&Import| match import.single() {
        Some((_, name)) => uses.names.contains(name),
        None if import.is_module => true,
        None if import.is_static => uses.has_unresolved_member || supplies(file, import, uses),
        None => {
            let is_known = Library::is_jdk_package(&import.name);
            (uses.has_unresolved_type && !is_known) || supplies(file, import, uses)
        }
    };
    file.unit.imports.iter().map(|(_, import)| import).filter(is_needed).collect()
}

/// Compression names each package once.
pub(super) fn text(imports: &[&Import], style: Style) -> String {
    let keyword = |import: &Import| match import {
        Import { is_module: true, .. } => "import module",
        Import { is_static: true, .. } => "import static",
        _ => "import",
    };
    if style == Style::Full {
        return imports.iter().map(|it| format!("{} {it};\n", keyword(it))).collect();
    }
    let mut by_owner: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
    for import in imports {
        let wildcard = if import.is_wildcard { "*" } else { "" };
        let (owner, name) = import.single().unwrap_or((&import.name, wildcard));
        by_owner.entry((keyword(import), owner)).or_default().push(name);
    }
    let line = |((keyword, owner), names): ((&str, &str), Vec<&str>)| match names.as_slice() {
        [""] => format!("{keyword} {owner};\n"),
        [only] => format!("{keyword} {owner}.{only};\n"),
        _ => format!("{keyword} {owner}.{{{}}};\n", names.join(",")),
    };
    by_owner.into_iter().map(line).collect()
}

pub(super) fn libraries<'a>(file: &File<'a>, uses: &Uses<'a>) -> Vec<String> {
    let own: BTreeSet<&str> = file.project.homes().iter().map(|it| &*it.unit.package).collect();
    let is_foreign = |import: &&Import| {
        let package = package_of(import);
        // Generated code often lies in a package below the project's.
        let above = package.match_indices('.').skip(1).map(|(at, _)| &package[..at]);
        !import.is_module
            && !Library::is_jdk_package(package)
            && !["java.", "jdk.", "sun."].iter().any(|root| package.starts_with(root))
            && !above.chain([package]).any(|it| own.contains(it))
    };
    let foreign = file.unit.imports.iter().map(|(_, import)| import).filter(is_foreign);
    let is_only_source = |import: &Import| {
        let rivals =
            foreign.clone().filter(|it| it.is_wildcard && it.is_static == import.is_static);
        let is_wanted =
            if import.is_static { uses.has_unresolved_member } else { uses.has_unresolved_type };
        is_wanted && rivals.count() == 1
    };
    let is_used = |import: &&Import| match import.single() {
        Some((_, name)) => uses.names.contains(name) || uses.classes.contains(import.name.as_str()),
        None => supplies(file, import, uses) || is_only_source(import),
    };
    let packages: BTreeSet<&str> = foreign.clone().filter(is_used).map(package_of).collect();
    packages.into_iter().filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

fn supplies(file: &File<'_>, wildcard: &Import, uses: &Uses<'_>) -> bool {
    let has_member = |name: &&str| {
        let ancestry = file.ancestry(&wildcard.name);
        ancestry.iter().flat_map(|it| &it.classes).any(|class| {
            class.methods_named(name).iter().any(|it| it.is_static())
                || class.fields.iter().any(|it| &*it.name == *name)
        })
    };
    let is_inside = |class: &str| {
        class
            .rsplit_once('.')
            .is_some_and(|(owner, name)| owner == wildcard.name && uses.names.contains(name))
    };
    uses.classes.iter().any(|class| is_inside(class))
        || (wildcard.is_static && uses.names.iter().any(has_member))
}

/// The parts before the first that is written like a class.
fn package_of(import: &Import) -> &str {
    let name = import.single().map_or(import.name.as_str(), |(owner, _)| owner);
    let parts = name.split('.').take_while(|part| !part.starts_with(char::is_uppercase));
    name.get(..parts.map(|part| part.len() + 1).sum::<usize>().saturating_sub(1)).unwrap_or(name)
}
