//! The edits that leave one method and calls of it.

use super::comments::Comments;
use super::homes::Home;
use super::merger::{Copy, Merger};
use super::twins::twins;
use super::utility::Utility;
use crate::restructure::exempt::aspects::advising;
use crate::restructure::prelude::*;
use crate::restructure::region::NewMethod;

const SAME: &str = "Each name means the same in every copy, and the call runs where the statements \
    ran, within the same transaction and locks. No subclass or proxy can stand in for the method.";

/// Without its figures. `name` has been checked.
pub(super) fn merge<'f, 'a>(
    merger: &Merger<'f, 'a>,
    home: &Home<'f, 'a>,
    name: &str,
) -> Result<Change, String> {
    let count = merger.copies.len();
    let mut change = match home {
        Home::Existing(owner) => return call_existing(merger, owner),
        Home::Own(body) | Home::Outer(body) => add_private(merger, home, *body, name)?,
        Home::Utility(utility) => add_to_utility(merger, home, utility, name)?,
    };
    change.title = Some(format!("Merge {count} copies of code into {name}"));
    change.why =
        format!("A fix to this code had to be made in {count} places, and now in one. {SAME}");
    if !merger.differences.is_empty() {
        change.why +=
            " The values in which the copies differ are constants, and are now arguments.";
    }
    Ok(change)
}

fn call_existing<'f, 'a>(merger: &Merger<'f, 'a>, owner: &Copy<'f, 'a>) -> Result<Change, String> {
    let name = owner.region.member.name().unwrap_or_default();
    let class = owner.place.file.class_of(owner.place.class()).ok_or("Its class is unclear.")?;
    let why = format!("A method already does just what this code does. {SAME}");
    let title = Some(format!("Call {} in place of its copies", owner.place.shown()));
    let mut change = Change { title, why, ..Change::default() };
    for copy in merger.copies.iter().filter(|it| it.region.first != owner.region.first) {
        let file = copy.place.file;
        let callee = match copy.place.class() == owner.place.class() {
            true => name.to_owned(),
            false => qualified(&mut change, file, copy.place.first, &class.name, name),
        };
        let mut call = copy.ordered_like(owner).call(file, &callee, &[])?;
        call.text.insert_str(0, &Comments::above_call_of(owner, copy));
        change = change.editing(file, vec![call]);
    }
    Ok(change)
}

fn add_private<'f, 'a>(
    merger: &Merger<'f, 'a>,
    home: &Home<'f, 'a>,
    body: Node<'a>,
    name: &str,
) -> Result<Change, String> {
    let file = merger.pattern.place.file;
    let mut callers = merger.copies.iter().rev().map(|it| it.place.first);
    let last = callers.find_map(|it| it.ancestors().find(|it| it.parent() == Some(body)));
    let method = home.method(merger, name, Vec::new())?;
    let after = last.ok_or("There is no place for the method.")?;
    let mut change = add(Change::default(), file, after_overloads(after), method);
    for copy in &merger.copies {
        change = change.editing(file, vec![call(merger, copy, name)?]);
    }
    Ok(change)
}

/// Overloads stay together, and so do constructors.
fn after_overloads(member: Node<'_>) -> Node<'_> {
    let next = std::iter::successors(Some(member), |it| it.next());
    next.take_while(|it| it.name() == member.name()).last().unwrap_or(member)
}

fn add_to_utility<'f, 'a>(
    merger: &Merger<'f, 'a>,
    home: &Home<'f, 'a>,
    utility: &Utility<'a>,
    name: &str,
) -> Result<Change, String> {
    let project = merger.pattern.place.file.project;
    let (twins, heading) = twins(merger).unwrap_or_default();
    let method = home.method(merger, name, heading)?;
    let mut change = Change::default();
    if let Some((home, class)) = utility.existing {
        let last = class.get(Role::Body).and_then(Node::last_part).ok_or("The class is empty.")?;
        change = add(change, &File::new(project, home), last, method);
    } else {
        change.new_files.insert(utility.path.clone(), utility.file_with(merger, &method));
    }
    for (position, copy) in merger.copies.iter().enumerate() {
        let file = copy.place.file;
        let callee = qualified(&mut change, file, copy.place.first, &utility.qualified, name);
        let edits = match twins.get(position) {
            Some(twin) => {
                let mut edits =
                    layout::close_gaps(file.source(), vec![Edit::delete(twin.lines.clone())]);
                edits.extend(twin.calls.iter().map(|it| Edit::replace(it.range(), &callee)));
                edits
            }
            None => vec![call(merger, copy, &callee)?],
        };
        change = change.editing(file, edits);
    }
    if utility.is_public {
        change.cautions.push(format!(
            "`{}.{name}` is public, since several packages call it.",
            utility.name()
        ));
    }
    let aspect =
        [None, Some(name)].into_iter().find_map(|it| advising(project, &utility.qualified, it));
    change.cautions.extend(aspect.map(|it| {
        format!("If AspectJ weaves `{it}` into the classes, it may advise the new method too.")
    }));
    Ok(change)
}

fn add(mut change: Change, file: &File<'_>, after: Node<'_>, method: NewMethod) -> Change {
    change = change.editing(file, vec![method.after(file, after)]);
    change.files.entry(file.home.path.to_string()).or_default().imports.extend(method.imports);
    change
}

fn call<'f, 'a>(
    merger: &Merger<'f, 'a>,
    copy: &Copy<'f, 'a>,
    callee: &str,
) -> Result<Edit, String> {
    let region = copy.ordered_like(&merger.pattern);
    let mut call = region.call(copy.place.file, callee, &merger.arguments_of(copy))?;
    call.text.insert_str(0, &Comments::of(merger).above_call(copy));
    Ok(call)
}

/// How to call the method `name` of the top-level `class` at `at`, with any import that it takes.
fn qualified(
    change: &mut Change,
    file: &File<'_>,
    at: Node<'_>,
    class: &str,
    name: &str,
) -> String {
    // `class` doesn't live as long as the names that `file` remembers.
    let written = File::new(file.project, file.home).type_name(class, at);
    let callee = format!("{written}.{name}");
    *change = std::mem::take(change).importing(file, written);
    callee
}
