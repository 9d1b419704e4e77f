//! The folder that a path is meant to stay in.

use super::{CONVERSIONS, checks, makes_path};
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code;
use crate::scan::flow::{self, Danger, Judgement};
use crate::scan::system::values::{self, calls, operands, quoted, text_of};

const SEPARATORS: [char; 2] = ['/', '\\'];

pub(super) enum Folder<'a> {
    /// A `File`, a `Path` or a `String`.
    Value(Node<'a>),
    /// The code of a `String`, or of several for `Paths.get`, and the nodes that it repeats.
    Text(String, Vec<Node<'a>>),
}

impl<'a> Folder<'a> {
    /// Of the making of a path in a folder, or of a concatenation.
    pub(super) fn of(file: &File<'a>, path: Node<'a>, danger: Danger) -> Option<Self> {
        let arguments = code::arguments(path);
        let is_constant = |it: &Node<'a>| file.is_constant(*it) == Some(true);
        let folder = if !makes_path(file, path) {
            Self::of_text(file, path, danger)?
        } else if calls(path, &["resolve"]) {
            let is_open = |it: &Node<'a>| {
                calls(*it, &["resolve"]) && !it.arguments().all(|it| is_constant(&it))
            };
            let mut receivers =
                std::iter::successors(path.get(Role::Object), |it| it.get(Role::Object));
            Self::Value(receivers.find(|it| !is_open(it))?)
        } else {
            let (&first, rest) = arguments.split_first()?;
            let fixed = rest.iter().position(|it| !is_constant(it))?;
            let parts: Vec<Node<'a>> = arguments.iter().copied().take(fixed + 1).collect();
            let written: Vec<&str> = parts.iter().map(|it| it.text()).collect();
            if fixed == 0 { Self::Value(first) } else { Self::Text(written.join(", "), parts) }
        };
        folder.nodes().iter().all(|it| is_trusted(file, *it, danger)).then_some(folder)
    }

    fn of_text(file: &File<'a>, text: Node<'a>, danger: Danger) -> Option<Self> {
        let parts = operands(file, text);
        let is_tainted =
            |it: &Node<'a>| matches!(flow::judge(file, *it, danger), Judgement::Tainted(_));
        let tainted = parts.iter().skip(1).position(is_tainted).map(|it| it + 1);
        let name = tainted.or_else(|| parts.iter().rposition(|it| text_of(file, *it).is_none()))?;
        let has_separator = |it: &Node<'a>| {
            ends_in_separator(file, *it)
                || it.kind().is_literal()
                    && text_of(file, *it).is_some_and(|it| it.contains(SEPARATORS))
        };
        let end = parts.get(..name)?.iter().rposition(has_separator)?;
        let (&last, before) = parts.get(..=end)?.split_last()?;
        let mut nodes = before.to_vec();
        let mut written: Vec<String> = before.iter().map(|it| it.text().to_owned()).collect();
        if let Some(text) = text_of(file, last).filter(|_| last.kind().is_literal()) {
            let (folder, _) = text.rsplit_once(SEPARATORS)?;
            written.extend((!folder.is_empty()).then(|| quoted(folder)));
        } else if !is_separator(last) {
            nodes.push(last);
            written.push(last.text().to_owned());
        }
        match nodes[..] {
            [only] if written.len() == 1 => Some(Self::Value(only)),
            _ => (!written.is_empty()).then(|| Self::Text(written.join(" + "), nodes)),
        }
    }

    pub(super) fn nodes(&self) -> Vec<Node<'a>> {
        match self {
            Self::Value(node) => vec![*node],
            Self::Text(_, nodes) => nodes.clone(),
        }
    }
}

fn is_separator(node: Node<'_>) -> bool {
    let name = node.name().unwrap_or(node.text());
    matches!(name, "separator" | "separatorChar" | "getSeparator")
        || node.text().ends_with("(\"file.separator\")")
}

pub(super) fn ends_in_separator<'a>(file: &File<'a>, text: Node<'a>) -> bool {
    let last = operands(file, values::origin(file, text)).last().copied().unwrap_or(text);
    is_separator(values::origin(file, last))
        || text_of(file, last).is_some_and(|it| it.ends_with(SEPARATORS))
        || flow::texts(file, last).is_some_and(|all| all.iter().all(|it| it.ends_with(SEPARATORS)))
}

/// A caller may name the folder, but a request may not.
fn is_trusted<'a>(file: &File<'a>, folder: Node<'a>, danger: Danger) -> bool {
    checks::inputs(file, folder).into_iter().all(|input| {
        let parameter = file.local(input).filter(|it| it.is(Kind::FormalParameter));
        let is_plain = |it: Node<'a>| {
            let method = it.enclosing_callable().filter(|it| it.has_modifier("public"));
            it.annotations().next().is_none()
                && method.is_some_and(|it| {
                    it.annotations().all(|it| it.annotation_name() == Some("Override"))
                })
        };
        parameter.is_some_and(is_plain)
            || !matches!(flow::judge(file, input, danger), Judgement::Tainted(_))
    })
}

/// Whether evaluating it again does nothing, and gives the same.
pub(super) fn is_repeatable<'a>(file: &File<'a>, value: Node<'a>) -> bool {
    value.descendants().all(|it| match it.kind() {
        Kind::MethodInvocation | Kind::ObjectCreationExpression => {
            let is_known =
                || file.call(it).is_some_and(|it| file.locate(it.method.origin).is_none());
            makes_path(file, it)
                || (calls(it, &CONVERSIONS)
                    || calls(it, &["getProperty", "getName", "getParent", "getParentFile"]))
                    && is_known()
        }
        kind => !matches!(kind, Kind::AssignmentExpression | Kind::UpdateExpression),
    })
}
