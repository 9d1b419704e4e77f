//! Which methods a patch changes, and on which of their lines.

use std::collections::{BTreeMap, BTreeSet};

use super::Version;
use super::tested::{changed_tokens, parse};
use crate::java::Tokens;
use crate::jvm::explorer::compare::Change;
use crate::jvm::facts::{Class, ClassId};

type Lines = BTreeSet<usize>;

/// Of production code, by module, each with the name of its file. Or else why not, as a sentence.
pub(in crate::verify) fn changes(
    old: &Version<'_>,
    new: &Version<'_>,
) -> Result<BTreeMap<usize, Vec<(Change, String)>>, String> {
    let edited = edited_lines(old, new)?;
    let ids: BTreeSet<&ClassId> =
        old.output.classes.keys().chain(new.output.classes.keys()).collect();
    let mut changes: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for id in ids {
        let classes = [old, new].map(|it| it.output.classes.get(id).map(|class| &**class));
        let Some(class) = classes[1].or(classes[0]).filter(|it| !it.is_test) else { continue };
        let Some(path) = class.source.as_deref() else { continue };
        let file = path.rsplit('/').next().unwrap_or(path);
        let edited = edited.get(path).cloned().unwrap_or_default();
        let names: BTreeSet<&String> =
            classes.iter().flatten().flat_map(|it| it.methods.keys()).collect();
        for method in names {
            if let Some([old_lines, new_lines]) = changed_lines(classes, method, &edited) {
                let (class, method) = (id.name.clone(), method.clone());
                let change = Change { class, method, old_lines, new_lines };
                changes.entry(id.module).or_default().push((change, file.to_owned()));
            }
        }
    }
    Ok(changes)
}

fn edited_lines(
    old: &Version<'_>,
    new: &Version<'_>,
) -> Result<BTreeMap<String, [Lines; 2]>, String> {
    let of_file = |path: String| {
        let (old_source, new_source) = (parse(old.tree, &path)?, parse(new.tree, &path)?);
        let (old, new) = (Tokens::of(&old_source), Tokens::of(&new_source));
        let (removed, added) = changed_tokens(&old, &new);
        let removed = removed.iter().map(|at| old.line(*at)).collect();
        Ok((path, [removed, added.iter().map(|at| new.line(*at)).collect()]))
    };
    new.tree.changes_since(old.tree).into_keys().map(of_file).collect()
}

/// In the old and the new version. All count where no edit explains the change, as when a constant
/// is inlined.
fn changed_lines(
    classes: [Option<&Class>; 2],
    name: &str,
    edited: &[Lines; 2],
) -> Option<[Lines; 2]> {
    let methods = classes.map(|class| class?.methods.get(name));
    let all = methods.map(|it| it.map(|it| it.lines.clone()).unwrap_or_default());
    let [old, new] = methods.map(|it| it.map(|it| &it.digest));
    if old == new || all.iter().all(Lines::is_empty) {
        return None;
    }
    let [Some(old_class), Some(new_class)] = classes else { return Some(all) };
    let some =
        [with_code(&edited[0], &all[0], old_class), with_code(&edited[1], &all[1], new_class)];
    let is_explained = old.is_some() && new.is_some() && !some.iter().all(Lines::is_empty);
    Some(if is_explained { some } else { all })
}

/// A line without code, such as the second of a statement, counts for the one before it.
fn with_code(edited: &Lines, own: &Lines, class: &Class) -> Lines {
    let belongs = |line: &&usize| {
        let is_inside = own.last().is_some_and(|last| *line < last);
        own.contains(line)
            || (is_inside && !class.methods.values().any(|it| it.lines.contains(line)))
    };
    edited
        .iter()
        .filter(belongs)
        .filter_map(|line| own.range(..=line).next_back())
        .copied()
        .collect()
}
