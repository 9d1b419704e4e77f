//! A containment check on text, which takes `/srv/files-old` to be inside `/srv/files`.

use super::checks::NORMALISERS;
use super::folder::ends_in_separator;
use crate::java::syntax::{Node, Role};
use crate::java::{Edit, File};
use crate::scan::rule::{Declined, Repair, Ruling, Spot};
use crate::scan::system::values::{calls, class_of, makings, origin, text_of};

const OLD: Declined = Declined::unsure("Add `File.separator` to the folder: Java 6 has no `Path`.");
const MAY_BE_A_NAME: Declined = Declined::harmful(
    "The text may be meant as the start of a name. If it is a folder, end it with a separator.",
);
const AS_TEXT: [&str; 4] = ["getCanonicalPath", "getAbsolutePath", "getPath", "toString"];

pub(in crate::scan::system) fn triage<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    is_flawed(file, spot.at).filter(|it| *it).map(|_| spot.at).into()
}

fn is_flawed<'a>(file: &File<'a>, test: Node<'a>) -> Option<bool> {
    let (path, [folder]) = (test.get(Role::Object)?, test.get(Role::Arguments)?.exactly()?);
    let is_path_text = |text: Node<'a>| {
        let made = origin(file, text);
        let owner = made.get(Role::Object).map(|it| class_of(file, it));
        calls(made, &["getCanonicalPath"])
            || calls(made, &AS_TEXT) && matches!(owner.as_deref(), Some("File" | "Path"))
    };
    let is_fixed =
        text_of(file, folder).is_some_and(|it| it.starts_with('/') || it.contains(":\\"));
    // Code that looks at the next character has thought of siblings.
    let looks_further = test.outermost_member()?.descendants().any(|it| {
        calls(it, &["charAt"]) && it.get(Role::Object).is_some_and(|it| it.is_written_as(path))
    });
    Some(
        is_path_text(path)
            && makings(file, path).iter().any(|it| calls(*it, &NORMALISERS))
            && (is_path_text(folder) || is_fixed)
            && !ends_in_separator(file, folder)
            && !looks_further,
    )
}

/// `Path.startsWith` compares whole names, and takes the folder as text too.
pub(in crate::scan::system) fn fix<'a>(
    file: &File<'a>,
    spot: Spot<'a>,
) -> Result<Repair, Declined> {
    let path = spot.at.get(Role::Object).filter(|_| file.level() >= 7).ok_or(OLD)?;
    if spot.at.arguments().any(|folder| text_of(file, folder).is_some()) {
        return Err(MAY_BE_A_NAME);
    }
    let mut repair = Repair::default();
    let owner = path.get(Role::Object);
    match (owner.map(|it| (it, class_of(file, it))), path.get(Role::Name)) {
        (Some((_, class)), Some(name)) if class == "File" && name.text() == "getCanonicalPath" => {
            repair
                .edits
                .push(Edit::replace(name.start()..path.end(), "getCanonicalFile().toPath()"));
        }
        (Some((owner, class)), _) if class == "Path" => {
            repair.edits.push(Edit::delete(owner.end()..path.end()))
        }
        _ => {
            let paths = repair.uses(file.type_name("java.nio.file.Paths", path));
            repair.edits.push(Edit::replace(path.range(), format!("{paths}.get({})", path.text())));
        }
    }
    Ok(repair)
}
