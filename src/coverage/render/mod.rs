//! Writes the explorer's cases as a person would.
//!
//! A case comes from a JVM that ran the project's code, so none of its text is trusted. One that
//! Java can't say is left out.

mod assertions;
mod code;
mod deprecation;
mod directory;
mod english;
mod fixture;
mod literal;
mod method;
mod mockito;
mod scope;
#[cfg(test)]
mod tests;
mod tidy;
mod title;
mod tree;
mod types;
mod typing;
mod writer;

use code::Page;
use deprecation::Deprecations;
use fixture::Shared;
use scope::Scope;
use types::Imports;
use writer::{Needs, Writer};

use super::conventions::{Conventions, Framework};
use super::draft::{Author, Draft, Place, Test};
use crate::finding::Snapshot;
use crate::java::Source;
use crate::jvm::explorer::case::{Case, Found, Generator};

/// A test without its name.
struct Written<'a> {
    case: &'a Case,
    body: String,
    throws: String,
    suppression: Option<String>,
}

/// `None` if no case can be written. `sources` tell which names the package has taken.
pub(crate) fn draft(
    found: &Found,
    place: &Place,
    conventions: &Conventions,
    sources: &Snapshot,
) -> Option<Draft> {
    let mut writer = Writer {
        conventions,
        imports: Imports::new(place, &conventions.class_path, sources),
        deprecations: Deprecations::new(sources),
        scope: Scope::default(),
        needs: Needs::default(),
    };
    let marker = writer.ty(conventions.habits.framework.marker())?;
    let fixture = found.fixture.as_ref().filter(|_| found.cases.iter().any(|it| it.uses_fixture));
    let mut shared = writer.shared(fixture, &found.directory);
    if shared.is_none() {
        // The cases that need no fixture can still be written.
        (writer.scope, writer.needs) = Default::default();
        shared = writer.shared(None, &found.directory);
    }
    let (fields, suppressed) = match &shared {
        Some(_) => (writer.scope.clone(), writer.needs.warnings.clone()),
        None => Default::default(),
    };

    let mut tests: Vec<Written<'_>> = Vec::new();
    for case in found.cases.iter().filter(|case| tree::is_shallow(tree::in_case(case))) {
        writer.scope = if case.uses_fixture || !found.directory.is_empty() {
            fields.clone()
        } else {
            fields.names_alone()
        };
        let tidied = writer.tidy(case);
        writer.needs = Needs::default();
        let Some(body) = writer.body(&tidied).filter(|body| parses(body)) else { continue };
        writer.needs.warnings.retain(|it| !suppressed.contains(it));
        if !tests.iter().any(|it| it.body == body) {
            tests.push(Written {
                case,
                body,
                throws: writer.throws_clause()?,
                suppression: writer.suppression(),
            });
        }
    }

    let cases: Vec<&Case> = tests.iter().map(|it| it.case).collect();
    let class = place.class.rsplit('.').next()?;
    let names = title::titles(&cases, fixture, class, &conventions.habits);
    let text = head(&writer)
        + &class_text(conventions, class, &marker, &shared.unwrap_or_default(), &tests, &names)?;
    let tests = cases.iter().zip(names).map(|(case, name)| Test {
        name,
        author: if case.generator == Generator::Holders {
            Author::Holders
        } else {
            Author::Explorer
        },
        kills_a_mutant: !case.kills.is_empty(),
    });
    // This drops the imports of cases that were left out.
    Draft { place: place.clone(), text, tests: tests.collect() }.keeping(|_| true)
}

fn parses(body: &str) -> bool {
    Source::parse(&format!("class A {{ void a() {{\n{body}}} }}").into_bytes().into()).is_ok()
}

/// The header, the package and the imports.
fn head(writer: &Writer<'_>) -> String {
    let mut text = writer.conventions.header().to_owned();
    if !writer.imports.package.is_empty() {
        text.push_str(&format!("package {};\n\n", writer.imports.package));
    }
    for block in writer.conventions.look.imports.blocks(&writer.imports.all()) {
        for import in block {
            text.push_str(&format!(
                "import {}{import};\n",
                if import.is_static { "static " } else { "" }
            ));
        }
        text.push('\n');
    }
    text
}

fn class_text(
    conventions: &Conventions,
    class: &str,
    marker: &str,
    shared: &Shared,
    tests: &[Written<'_>],
    names: &[String],
) -> Option<String> {
    let is_annotated = conventions.habits.framework != Framework::JUnit3;
    let visibility = if conventions.habits.is_public { "public " } else { "" };
    let parent = if is_annotated { String::new() } else { format!(" extends {marker}") };
    let mut page = Page::new(&conventions.look, 0);
    page.line("/** These tests record today's behaviour, which may not be the intended one. */");
    shared.annotations.iter().for_each(|it| page.line(it));
    page.open(&format!("{visibility}class {}{parent}", types::identifier(class)?));
    page.text.extend([if conventions.look.pads_classes { "\n" } else { "" }, &shared.members]);
    for (test, name) in tests.iter().zip(names) {
        page.blank();
        if is_annotated {
            page.line(&format!("@{marker}"));
        }
        test.suppression.iter().for_each(|it| page.line(it));
        page.open(&format!("{visibility}void {name}(){}", test.throws));
        page.text.push_str(&test.body);
        page.close();
    }
    if !shared.helpers.is_empty() {
        page.blank();
        page.text.push_str(&shared.helpers);
    }
    page.close();
    Some(page.text)
}
