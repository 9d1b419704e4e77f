//! Temporary files and permissions that other users of the machine can abuse.

use super::placing::{self, in_order};
use super::values::{self, call_on, calls, makings, text_of};
use crate::java::syntax::{Kind, Node, Precedence, Role};
use crate::java::{Edit, File, layout};
use crate::scan::code;
use crate::scan::rule::{Declined, Repair, Ruling, Spot};

const OLD: Declined = Declined::unsure("The fix needs `java.nio.file`, which came with Java 7.");
const TANGLED: Declined = Declined::unsure(
    "Other code stands between the steps, or depends on them. Use `Files.createTempDirectory`.",
);
const OWNER_ONLY: &str =
    "Only this process's user can now read it. Check that no other user has to.";
const MAKES_FOLDER: [&str; 2] = ["mkdir", "mkdirs"];

fn calls_on<'a>(file: &File<'a>, made: Node<'a>) -> Vec<Node<'a>> {
    values::uses(file, made)
        .into_iter()
        .filter_map(call_on)
        .filter(|it| it.start() >= made.start())
        .collect()
}

fn becomes_folder<'a>(file: &File<'a>, made: Node<'a>) -> bool {
    let mut later = calls_on(file, made).into_iter().skip_while(|it| !calls(*it, &["delete"]));
    later.any(|it| calls(it, &MAKES_FOLDER))
}

/// On Android, each application has a temporary folder of its own.
fn is_in_shared_folder<'a>(file: &File<'a>, made: Node<'a>) -> bool {
    let is_shared = |folder: Node<'a>| {
        folder.is(Kind::NullLiteral)
            || makings(file, folder)
                .iter()
                .any(|it| matches!(it.text(), "\"java.io.tmpdir\"" | "\"/tmp\""))
    };
    made.arguments().nth(2).is_none_or(is_shared) && !super::values::is_android(file)
}

pub(super) fn triage_file<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    if !is_in_shared_folder(file, spot.at) || becomes_folder(file, spot.at) {
        return Ruling::Unrelated;
    }
    let restricts = |call: &Node<'a>| {
        calls(*call, &["setReadable"])
            && call.arguments().next().is_some_and(|it| it.text() == "false")
            || code::taker_of(*call).is_some_and(|it| calls(it, &["setPosixFilePermissions"]))
    };
    if calls_on(file, spot.at).iter().any(restricts) {
        return Ruling::Harmless("The code sets the file's permissions itself.".to_owned());
    }
    Ruling::Flaw(spot)
}

pub(super) fn triage_folder<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    (is_in_shared_folder(file, spot.at) && becomes_folder(file, spot.at)).then_some(spot.at).into()
}

pub(super) fn fix_file<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    with_nio(file, spot.at, "createTempFile", 2)
}

pub(super) fn fix_folder<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let (store, _) = placing::store_of(spot.at).ok_or(TANGLED)?;
    let is_step = |it: &Node<'a>| calls(*it, &["delete"]) || calls(*it, &MAKES_FOLDER);
    let steps: Vec<Node<'a>> = calls_on(file, spot.at).into_iter().filter(is_step).collect();
    let runs_own_code = |it: Node<'a>| {
        it.is_statement_expression()
            && file.call(it).is_none_or(|it| file.locate(it.method.origin).is_some())
    };
    if spot.at.arguments().nth(1).is_some_and(|suffix| suffix.descendants().any(runs_own_code)) {
        return Err(TANGLED);
    }
    let mut repair = with_nio(file, spot.at, "createTempDirectory", 1)?;
    for statement in std::iter::successors(store.next(), |it| it.next()) {
        if !is_only(file, statement, &steps) {
            let is_aside = statement.is(Kind::ExpressionStatement)
                && statement.first_part().is_some_and(|it| calls(it, &["deleteOnExit"]));
            if is_aside {
                continue;
            }
            break;
        }
        repair.edits.push(layout::remove(file.source(), statement.range()));
        if steps.iter().any(|it| statement.contains(*it) && calls(*it, &MAKES_FOLDER)) {
            repair.edits = layout::close_gaps(file.source(), repair.edits);
            return Ok(in_order(repair));
        }
    }
    Err(TANGLED)
}

/// Whether a statement does nothing but take some of `steps`, and perhaps leave if one fails.
fn is_only<'a>(file: &File<'a>, statement: Node<'a>, steps: &[Node<'a>]) -> bool {
    let done = match statement.kind() {
        Kind::ExpressionStatement => statement.first_part(),
        Kind::IfStatement if statement.get(Role::Alternative).is_none() => {
            let leaves = statement.get(Role::Consequence).and_then(|it| file.can_complete(it))
                == Some(false);
            statement.get(Role::Condition).filter(|it| leaves && it.text().contains('!'))
        }
        _ => None,
    };
    let is_glue = |it: Node<'a>| {
        matches!(
            it.kind(),
            Kind::Token
                | Kind::ParenthesizedExpression
                | Kind::UnaryExpression
                | Kind::BinaryExpression
        )
    };
    layout::comments_beside(file.unit, statement.range()).is_empty()
        && done.is_some_and(|done| {
            steps.contains(&done)
                || done
                    .descendants_while(|it| !steps.contains(&it))
                    .all(|it| steps.contains(&it) || is_glue(it))
        })
}

/// Calls `method` of `Files` with the folder, if there is one, and the first `kept` arguments.
fn with_nio<'a>(
    file: &File<'a>,
    made: Node<'a>,
    method: &str,
    kept: usize,
) -> Result<Repair, Declined> {
    if file.level() < 7 {
        return Err(OLD);
    }
    if !file.source().comments_in(made.range()).is_empty() {
        return Err(Declined::unsure("A patch would lose the comment in the call."));
    }
    let mut repair = Repair { cautions: vec![OWNER_ONLY.to_owned()], ..Repair::default() };
    let folder = made.arguments().nth(2).filter(|it| !it.is(Kind::NullLiteral));
    let folder = folder.map(|it| match it.precedence() {
        Precedence::Primary => format!("{}.toPath()", it.text()),
        _ => format!("({}).toPath()", it.text()),
    });
    let names = made.arguments().take(kept);
    if names
        .clone()
        .any(|it| !it.is(Kind::NullLiteral) && text_of(file, it).is_none_or(|it| it.contains('/')))
    {
        repair.cautions.push("A `/` in the name is now an `IllegalArgumentException`.".to_owned());
    }
    let arguments: Vec<String> =
        folder.into_iter().chain(names.map(|it| it.text().to_owned())).collect();
    let files = repair.uses(file.type_name("java.nio.file.Files", made));
    repair.edits.push(Edit::replace(
        made.range(),
        format!("{files}.{method}({}).toFile()", arguments.join(", ")),
    ));
    Ok(repair)
}

/// A set of permissions counts if the file applies one, and it isn't translated from a file's mode.
pub(super) fn triage_permissions<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let appliers = ["setPosixFilePermissions", "asFileAttribute", "setPermissions"];
    let is_applied = appliers.iter().any(|it| !file.mentions().in_code(it).is_empty());
    let test = spot.at.enclosing(Kind::IfStatement).and_then(|it| it.get(Role::Condition));
    let is_translated = test.is_some_and(|test| {
        test.descendants().any(|it| it.operator() == Some("&"))
            || test.text().to_ascii_lowercase().contains("writ")
    });
    (!is_translated && (is_applied || calls(spot.at, &["setWritable"]))).then_some(spot.at).into()
}
