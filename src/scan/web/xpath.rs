//! Outside text in an XPath expression.

use super::helper::{NOTHING_TO_WRAP, in_order, step};
use super::pieces::{self, Piece, Through, are_adjacent};
use super::sink::{NO_SINK, Sink, if_sink, is_call, may_be_text};
use crate::finding::Severity;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File};
use crate::scan::code::{CROWDED, Call, starts_its_line};
use crate::scan::flow::Danger;
use crate::scan::rule::{Declined, Repair, Rule, Spot};

pub(super) const RULE: Rule = Rule {
    name: "xpath-injection",
    cwe: 643,
    severity: Severity::High,
    title: "Pass outside text to XPath as a variable",
    evidence: "evaluates an XPath expression with outside text in it",
    why: "A quote in this text ends the string, and the rest can select any part of the document. \
          A variable's value is never parsed, so it can only be compared.",
    danger: Some(Danger::XPath),
    triage: Some(|file, spot| {
        if_sink(spot, |sink| {
            may_be_text(file, spot.value)
                && (sink.name.starts_with("select") || sink.seems_on(file, &[XPATH], &["xpath"]))
        })
    }),
    fix: Some(fix),
    keeps_results: true,
};

const XPATH: &str = "javax.xml.xpath.XPath";

const SHARED: Declined = Declined::unsure(
    "The fix sets a variable resolver, which is safe only on an `XPath` that this method makes \
     and that has none. Use `$name` in the expression, and supply its value through a resolver.",
);
const NOT_A_STRING: Declined = Declined::unsure(
    "The outside text is not one whole quoted string of an expression that is used only here, so \
     a variable can't stand for it. Check it against a fixed list or pattern.",
);
const ENTANGLED: Declined = Declined::unsure(
    "The values would have to be worked out earlier than they are now. Put each in a local \
     variable, and scan again.",
);

struct Binding {
    name: String,
    /// The Java expression that the resolver returns.
    value: String,
}

fn fix<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let (sink, source) = (Sink::of(spot).ok_or(NO_SINK)?, file.source());
    let xpath = sink.receiver.filter(|it| is_own(file, *it) == Some(true)).ok_or(SHARED)?;
    let user = statement_of(sink.call).ok_or(ENTANGLED)?;
    let (indent, newline) = (source.indent_at(user.start()), source.newline_at(user.start()));
    let pieces = pieces::of(file, spot.value, Through::Private);
    let (mut edits, mut bindings, mut open) = (Vec::new(), Vec::<Binding>::new(), None);
    let mut has_stayed = false;
    for (index, piece) in pieces.iter().enumerate() {
        if !piece.is_suspect(file, Danger::XPath) {
            open = piece.shown().chars().fold(open, quote_after);
            has_stayed |= piece.text.is_none() && !piece.node.is(Kind::Identifier);
            continue;
        }
        let name = free_name(file, piece.node, &bindings);
        edits.push(unquoted(file, &pieces, index, open, &name).ok_or(NOT_A_STRING)?);
        let mut value = format!("String.valueOf({})", piece.node.text());
        if !can_capture(file, piece.node) {
            let first = pieces
                .iter()
                .map(|it| it.node)
                .find(|it| statement_of(*it) == statement_of(piece.node));
            let home = first.and_then(statement_of).filter(|_| !has_stayed).ok_or(ENTANGLED)?;
            if !first.is_some_and(|it| comes_first(home, it)) {
                return Err(ENTANGLED);
            }
            let local = format!("{name}Text");
            if !starts_its_line(source, home) || !file.is_free_name(&local, home) {
                return Err(CROWDED);
            }
            let modifier = if file.level() < 8 { "final " } else { "" };
            let indent = source.indent_at(home.start());
            let line = format!("{modifier}String {local} = {value};{newline}{indent}");
            edits.push(Edit::insert(home.start(), line));
            value = local;
        }
        bindings.push(Binding { name, value });
    }
    if !starts_its_line(source, user) {
        return Err(CROWDED);
    }
    let mut repair = Repair::default();
    let resolver = resolver(file, user, &bindings, &mut repair).ok_or(NOTHING_TO_WRAP)?;
    let line = format!("{}.setXPathVariableResolver({resolver});{newline}{indent}", xpath.text());
    edits.push(Edit::insert(user.start(), line));
    repair.edits = in_order(edits);
    Ok(repair)
}

/// Whether `xpath` is a local that is made here, and whose variables nothing else can supply.
fn is_own<'a>(file: &File<'a>, xpath: Node<'a>) -> Option<bool> {
    let declaration = file.local(xpath.of(Kind::Identifier)?)?;
    let is_plain = |name: &Node<'a>| {
        !name.captures(declaration)
            && Call::on(*name).is_some_and(|it| it.name != "setXPathVariableResolver")
    };
    let mut resolvers = file.mentions().in_code("setXPathVariableResolver").iter();
    let is_on_factory = |name: &Node<'a>| {
        let owner = name.parent().and_then(|it| it.get(Role::Object));
        owner.is_none_or(|it| !file.has_type(it, XPATH))
    };
    Some(
        is_call(declaration.get(Role::Value)?, &["newXPath"])
            && file.references(declaration)?.iter().all(is_plain)
            && !resolvers.any(is_on_factory),
    )
}

fn statement_of(node: Node<'_>) -> Option<Node<'_>> {
    let statement =
        node.ancestors().find(|it| it.kind().is_statement() || it.kind().runs_later())?;
    let is_listed = matches!(statement.parent()?.kind(), Kind::Block | Kind::SwitchGroup);
    (is_listed && !statement.kind().is_loop()).then_some(statement)
}

/// Whether `statement` always evaluates `node`, and does nothing before that.
fn comes_first(statement: Node<'_>, node: Node<'_>) -> bool {
    let acts = |it: Node<'_>| {
        matches!(
            it.kind(),
            Kind::MethodInvocation
                | Kind::ObjectCreationExpression
                | Kind::AssignmentExpression
                | Kind::UpdateExpression
                | Kind::VariableDeclarator
        )
    };
    let chooses = |it: Node<'_>| {
        matches!(it.kind(), Kind::TernaryExpression | Kind::SwitchExpression)
            || matches!(it.operator(), Some("&&" | "||"))
    };
    !statement.descendants().any(|it| it.end() <= node.start() && acts(it))
        && !node.ancestors().take_while(|it| *it != statement).any(chooses)
}

fn can_capture<'a>(file: &File<'a>, value: Node<'a>) -> bool {
    let declaration = value.of(Kind::Identifier).and_then(|it| file.local(it));
    file.level() >= 8
        && file.has_type(value, "java.lang.String")
        && declaration.is_some_and(|it| file.is_effectively_final(it) == Some(true))
}

fn quote_after(open: Option<char>, next: char) -> Option<char> {
    match open {
        None => Some(next).filter(|it| matches!(it, '\'' | '"')),
        Some(quote) => open.filter(|_| next != quote),
    }
}

fn free_name<'a>(file: &File<'a>, value: Node<'a>, taken: &[Binding]) -> String {
    let is_word = value.text().chars().all(|it| it.is_ascii_alphanumeric());
    let name = if is_word && file.local(value).is_some() { value.text() } else { "value" };
    if taken.iter().any(|it| it.name == name) {
        return format!("{name}_{}", taken.len() + 1);
    }
    name.to_owned()
}

/// Turns `'" + value + "'` into `$name`.
fn unquoted(
    file: &File<'_>,
    pieces: &[Piece<'_>],
    index: usize,
    open: Option<char>,
    name: &str,
) -> Option<Edit> {
    let [before, value, after] = pieces.get(index.checked_sub(1)?..=index + 1)? else {
        return None;
    };
    let quote = if open? == '"' { "\\\"" } else { "'" };
    let is_plain = before.is_plain_literal() && after.is_plain_literal();
    (is_plain && are_adjacent(file, before, value) && are_adjacent(file, value, after))
        .then_some(())?;
    let head = before.node.text().strip_suffix('"')?.strip_suffix(quote)?;
    let tail = after.node.text().strip_prefix('"')?.strip_prefix(quote)?;
    let gap = if tail.starts_with(char::is_alphanumeric) { " " } else { "" };
    let range = before.node.start() + head.len()..after.node.end() - tail.len();
    (!head.ends_with('\\')).then(|| Edit::replace(range, format!("${name}{gap}")))
}

fn resolver<'a>(
    file: &File<'a>,
    user: Node<'a>,
    bindings: &[Binding],
    repair: &mut Repair,
) -> Option<String> {
    let (last, others) = bindings.split_last()?;
    let names = ["variable", "xpathVariable"];
    let variable = names.into_iter().find(|it| file.is_free_name(it, user))?;
    let (source, step) = (file.source(), step(file, user));
    let line = format!("{}{}", source.newline_at(user.start()), source.indent_at(user.start()));
    let is_lambda = file.level() >= 8;
    let depth = if is_lambda { 2 } else { 4 };
    let fold = format!("{line}{}", step.repeat(depth));
    let choice = |it: &Binding| {
        format!("\"{}\".equals({variable}.getLocalPart()) ? {}{fold}: ", it.name, it.value)
    };
    let result = others.iter().map(choice).collect::<String>() + &last.value;
    if is_lambda {
        let gap = if others.is_empty() { " " } else { &fold };
        return Some(format!("{variable} ->{gap}{result}"));
    }
    let class = repair.uses(file.type_name("javax.xml.xpath.XPathVariableResolver", user));
    let name = repair.uses(file.type_name("javax.xml.namespace.QName", user));
    Some(format!(
        "new {class}() {{{line}{step}@Override\
         {line}{step}public Object resolveVariable({name} {variable}) {{\
         {line}{step}{step}return {result};{line}{step}}}{line}}}"
    ))
}
