//! Refuses a path that has left its folder, before anything is done with it.
//!
//! The check is on names alone. It throws no checked exception, and links in the folder still work.

use super::folder::{Folder, is_repeatable};
use super::{converted, makes_path, triage};
use crate::java::syntax::{Kind, Node, Precedence, Role};
use crate::java::{Edit, File};
use crate::scan::flow::Danger;
use crate::scan::rule::{Declined, Repair, Ruling, Spot};
use crate::scan::system::placing::{self, NO_PLACE, in_order};
use crate::scan::system::values::{calls, class_of, origin};

const NO_FOLDER: Declined = Declined::harmful(
    "The code names no folder that the path has to stay in. Choose one, resolve the name against \
     it, and refuse a normalised path that doesn't start with it.",
);
const CHECKED: Declined = Declined::harmful("Another patch has added the check.");
const OLD: Declined = Declined::unsure("The check needs `java.nio.file`, which came with Java 7.");
const COMPUTED: Declined = Declined::unsure(
    "The folder is computed in place. Keep it in a variable, and refuse a normalised path that \
     doesn't start with it.",
);
const LONGEST_LINE: usize = 100;

pub(in crate::scan::system) fn fix<'a>(
    file: &File<'a>,
    spot: Spot<'a>,
    danger: Danger,
) -> Result<Repair, Declined> {
    if !matches!(triage(file, spot, danger), Ruling::Flaw(_)) {
        return Err(CHECKED);
    }
    if file.level() < 7 {
        return Err(OLD);
    }
    let (path, folder) = joining(file, spot, danger).ok_or(NO_FOLDER)?;
    let (source, mut repair) = (file.source(), Repair::default());
    let whole = converted(path);
    let store = placing::store_of(whole).filter(|(it, _)| !it.is(Kind::FieldDeclaration));
    let statement = placing::statement_of(whole)?;
    let is_overwritten =
        |it: &Node<'a>| store.is_some_and(|(_, name)| it.descendants().any(|it| it.text() == name));

    let mut above = Vec::new();
    let mut hoisted = None;
    let base = match &folder {
        Folder::Value(value) if is_overwritten(value) || !is_repeatable(file, *value) => {
            let name = placing::free_name(file, statement, ["folder", "baseFolder"]);
            let class = type_of(file, *value, &mut repair).ok_or(COMPUTED)?;
            above.push(format!("{class} {name} = {};", value.text()));
            hoisted = Some(Edit::replace(value.range(), name.clone()));
            absolute(file, statement, &name, &class_of(file, *value), &mut repair)
        }
        _ if folder.nodes().iter().any(|it| is_overwritten(it) || !is_repeatable(file, *it)) => {
            return Err(COMPUTED);
        }
        Folder::Value(value) => {
            let (text, class) = (value.text(), class_of(file, *value));
            let is_tight = class == "String" || value.precedence() == Precedence::Primary;
            let text = if is_tight { text.to_owned() } else { format!("({text})") };
            absolute(file, statement, &text, &class, &mut repair)
        }
        Folder::Text(text, _) => absolute(file, statement, text, "String", &mut repair),
    };
    let base = base.ok_or(COMPUTED)?;

    let class = class_of(file, whole);
    if let Some((_, name)) = store {
        let checked = absolute(file, statement, name, &class, &mut repair).ok_or(COMPUTED)?;
        let lines = refusal(file, statement, [&checked, &base], danger, &mut repair);
        if !above.is_empty() {
            repair.edits.push(placing::before(source, statement, &above)?);
        }
        repair.edits.extend(hoisted);
        repair.edits.push(placing::after(source, statement, &lines)?);
    } else {
        can_go_first(file, whole, statement).then_some(()).ok_or(NO_PLACE)?;
        let names = if class == "File" { ["file", "checkedFile"] } else { ["path", "checkedPath"] };
        let name = placing::free_name(file, statement, names);
        let declared = type_of(file, whole, &mut repair).ok_or(COMPUTED)?;
        let checked = absolute(file, statement, &name, &class, &mut repair).ok_or(COMPUTED)?;
        let mut made = whole.text().to_owned();
        if let Some(Edit { range, text }) = hoisted {
            made.replace_range(range.start - whole.start()..range.end - whole.start(), &text);
        }
        above.push(format!("{declared} {name} = {made};"));
        above.extend(refusal(file, statement, [&checked, &base], danger, &mut repair));
        repair.edits.push(placing::before(source, statement, &above)?);
        repair.edits.push(Edit::replace(whole.range(), name));
    }
    repair
        .cautions
        .push("A symbolic link that is already in the folder is still followed.".to_owned());
    Ok(in_order(repair))
}

/// The expression that joins a folder and a name, at the spot or behind its value.
fn joining<'a>(file: &File<'a>, spot: Spot<'a>, danger: Danger) -> Option<(Node<'a>, Folder<'a>)> {
    let start = if makes_path(file, spot.at) { spot.at } else { origin(file, spot.value) };
    let inward = std::iter::successors(Some(start), |it| {
        let inner = match it.arguments().count() {
            0 if calls(*it, &super::CONVERSIONS) => it.get(Role::Object),
            1 if makes_path(file, *it) => it.arguments().next(),
            _ => None,
        };
        inner.map(|it| origin(file, it))
    });
    let mut near = inward.take(6).filter(|it| it.outermost_member() == spot.at.outermost_member());
    near.find_map(|it| Some((it, Folder::of(file, it, danger)?)))
}

/// Whether `value` can be evaluated before its statement, with nothing to show for it.
fn can_go_first<'a>(file: &File<'a>, value: Node<'a>, statement: Node<'a>) -> bool {
    let mut earlier = statement.descendants().filter(|it| it.end() <= value.start());
    let is_pure = is_repeatable(file, value);
    let needs_statement =
        value.descendants().filter_map(|it| file.local(it)).any(|it| statement.contains(it));
    !needs_statement
        && !value.parent().is_some_and(|it| it.is(Kind::ExpressionStatement))
        && earlier.all(|it| match it.kind() {
            Kind::AssignmentExpression | Kind::UpdateExpression => false,
            Kind::MethodInvocation | Kind::ObjectCreationExpression => is_pure,
            _ => true,
        })
}

fn type_of<'a>(file: &File<'a>, value: Node<'a>, repair: &mut Repair) -> Option<String> {
    let classes = ["java.io.File", "java.nio.file.Path", "java.lang.String"];
    let class = classes.into_iter().find(|it| file.has_type(value, it))?;
    Some(repair.uses(file.type_name(class, value)))
}

/// Code for the absolute, normalised `Path` of `code`, whose class is `class`.
fn absolute<'a>(
    file: &File<'a>,
    at: Node<'a>,
    code: &str,
    class: &str,
    repair: &mut Repair,
) -> Option<String> {
    let path = match class {
        "Path" => code.to_owned(),
        "File" => format!("{code}.toPath()"),
        "String" => {
            format!("{}.get({code})", repair.uses(file.type_name("java.nio.file.Paths", at)))
        }
        _ => return None,
    };
    Some(format!("{path}.toAbsolutePath().normalize()"))
}

fn refusal<'a>(
    file: &File<'a>,
    at: Node<'a>,
    [path, folder]: [&str; 2],
    danger: Danger,
    repair: &mut Repair,
) -> Vec<String> {
    let is_io = placing::may_throw(file, at, "java.io.IOException");
    let class = if is_io { "java.io.IOException" } else { "java.lang.IllegalArgumentException" };
    let class = repair.uses(file.type_name(class, at));
    let message = match danger {
        Danger::ArchivePath => "Archive entry is outside the target directory",
        _ => "Path is outside the base directory",
    };
    let (start, end) = (format!("if (!{path}"), format!(".startsWith({folder})) {{"));
    let fits = file.source().indent_at(at.start()).len() + start.len() + end.len() <= LONGEST_LINE;
    let mut lines = if fits { vec![start + &end] } else { vec![start, format!("\t\t{end}")] };
    lines.extend([format!("\tthrow new {class}(\"{message}\");"), "}".to_owned()]);
    lines
}
