//! Makes a class in the right package of whatever the model wrote.

use super::{is_test, methods, parse};
use crate::coverage::draft::Place;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{SourceError, Unit};

const MOST_LOSSES: usize = 6;

/// With the reason for each test that had to go, for the rest to parse.
pub(super) fn as_class(
    answer: &str,
    place: &Place,
    example: Option<&Unit>,
) -> Result<(String, Vec<String>), String> {
    let (package, name) = place.class.rsplit_once('.').unwrap_or(("", &place.class));
    let answer = answer.replace("\r\n", "\n").replace('\r', "\n");
    let (mut imports, mut code) = (Vec::new(), answer.trim_start_matches('\u{feff}'));
    // A licence header goes too, since the repository's own will stand there.
    loop {
        let rest = after_comments(code);
        let is_import = rest.starts_with("import ");
        let statement = rest.split_inclusive([';', '\n']).next().unwrap_or_default();
        if !is_import && !rest.starts_with("package ") {
            break;
        }
        imports.extend(
            is_import.then(|| format!("{};\n", statement.trim_end().trim_end_matches(';'))),
        );
        code = rest.get(statement.len()..).unwrap_or_default();
    }
    let package =
        if package.is_empty() { String::new() } else { format!("package {package};\n\n") };
    let head = format!("{package}{}\n", imports.concat());
    let is_class = starts_a_class(code);
    let mut text = match is_class {
        true => format!("{head}{}\n", after_comments(code).trim_end()),
        false => format!("{head}class {name} {{\n\n{}\n}}\n", indented(code)),
    };
    let mut losses = Vec::new();
    let source = loop {
        let line = match parse(&text) {
            Ok(source) => break source,
            Err(SourceError::Syntax { line }) => line,
            Err(other) => return Err(other.to_string()),
        };
        let wrong = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
        let problem = format!("There is a syntax error in `{wrong}`");
        text =
            without_test_at(&text, line).filter(|_| losses.len() < MOST_LOSSES).ok_or(&problem)?;
        losses.push(problem);
    };
    if !losses.is_empty() && !methods(&source).any(is_test) {
        return Err(losses.join(".\n"));
    }
    let fitted = example.filter(|_| !is_class).and_then(|it| with_fixture(source.root(), it));
    Ok((fitted.map_or(text, |class| head + &class), losses))
}

fn after_comments(mut code: &str) -> &str {
    loop {
        code = code.trim_start();
        let end =
            [("//", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| code.starts_with(start));
        match end.and_then(|(_, end)| code.split_once(end)) {
            Some((_, rest)) => code = rest,
            None => return code,
        }
    }
}

/// Whether a class is declared before any test.
fn starts_a_class(code: &str) -> bool {
    let before_tests = code.split("@Test\n").next().and_then(|it| it.split("void ").next());
    let lines = before_tests.unwrap_or_default().lines();
    let mut code_lines = lines.filter(|it| !it.trim_start().starts_with(['*', '/']));
    code_lines.any(|line| line.split_whitespace().any(|word| word == "class"))
}

fn indented(code: &str) -> String {
    let lines: Vec<&str> = code.trim_end().lines().skip_while(|it| it.trim().is_empty()).collect();
    let is_flush = lines.first().is_some_and(|it| !it.starts_with([' ', '\t']));
    let indent = |line: &&str| match line.trim() {
        "" => String::new(),
        _ if is_flush => format!("    {line}"),
        _ => (*line).to_owned(),
    };
    lines.iter().map(indent).collect::<Vec<_>>().join("\n")
}

/// Goes by the layout, since there is no tree.
fn without_test_at(text: &str, line: usize) -> Option<String> {
    let lines: Vec<&str> = text.lines().collect();
    let start = lines.get(..line)?.iter().rposition(|it| it.trim_start().starts_with("@Test"))?;
    let opening = lines.get(start)?;
    let closing = format!("{}}}", opening.strip_suffix(opening.trim_start())?);
    let length = lines.get(start..)?.iter().position(|it| it.trim_end() == closing)? + 1;
    let (before, after) = (lines.get(..start)?, lines.get(start + length..)?);
    (line <= start + length).then(|| [before, after].concat().join("\n") + "\n")
}

/// Bare methods count on the fields and the set-up of the test that the model was shown.
fn with_fixture<'a>(answer: Node<'a>, example: &'a Unit) -> Option<String> {
    let class = example.source.root().part(Kind::ClassDeclaration)?;
    let (body, own) =
        (class.get(Role::Body)?, answer.part(Kind::ClassDeclaration)?.get(Role::Body)?);
    let names = |it: Node<'a>| it.all(Role::Declarator).chain([it]).filter_map(Node::name);
    let declared: Vec<&str> = own.parts().flat_map(names).collect();
    let is_wanted =
        |it: &Node<'a>| !is_test(*it) && !names(*it).any(|name| declared.contains(&name));
    let member = |it: Node<'_>| {
        let space = if it.is(Kind::FieldDeclaration) { "" } else { "\n" };
        format!("{space}\n{}{}", example.source.indent_at(it.start()), it.text())
    };
    let fixture: String = body.parts().filter(is_wanted).map(member).collect();
    let header = example.source.text().get(class.start()..=body.start())?;
    Some(format!("{header}\n{fixture}{}\n", own.text().strip_prefix('{')?))
}
