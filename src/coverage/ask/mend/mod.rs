//! Mends in an answer whatever needs no model, so that repairs are spent on what does.

mod constructors;
mod dialect;
mod imports;
mod libraries;
mod shape;
#[cfg(test)]
mod tests;
mod throws;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::coverage::conventions::Framework;
use crate::coverage::draft::Place;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File, Home, Project, Source, Unit, in_pool};

/// A helper that throws makes its callers throw.
const DEPTH_OF_HELPERS: usize = 3;

pub(super) struct Mender<'a> {
    pub project: &'a Project,
    pub target: &'a Home,
    pub place: &'a Place,
    /// A class with the fixture and one passing test.
    pub example: Option<&'a str>,
    pub framework: Framework,
    pub has_mockito: bool,
}

#[derive(Debug)]
pub(super) struct Mended {
    /// From its package on.
    pub text: String,
    /// For each test that had to be cut out, why.
    pub losses: Vec<String>,
    /// The `new` expressions that got other arguments.
    pub constructions: Vec<String>,
}

impl Mender<'_> {
    /// Fails with what is wrong, in words for the model.
    pub(super) fn mend(&self, answer: &str) -> Result<Mended, String> {
        in_pool(|| {
            let example = self.example.and_then(|text| parse(text).ok()).map(Unit::new);
            let example = example.as_ref();
            let (mut text, losses) = shape::as_class(answer, self.place, example)?;
            let mut constructions = Vec::new();
            self.pass(&mut text, |file| dialect::edits(file.unit, self.framework));
            self.pass(&mut text, |file| imports::edits(file, self, example));
            self.pass(&mut text, |file| {
                let fitted = constructors::fitted(file, example, self.has_mockito);
                let (edits, written): (Vec<_>, Vec<_>) = fitted.into_iter().unzip();
                constructions = written;
                edits
            });
            self.pass(&mut text, |file| imports::edits(file, self, example));
            for _ in 0..DEPTH_OF_HELPERS {
                self.pass(&mut text, throws::edits);
            }
            Ok(Mended { text, losses, constructions })
        })
    }

    /// Edits that clash or don't parse are passed over, and the compiler tells the rest.
    fn pass(&self, text: &mut String, edits: impl FnOnce(&File<'_>) -> Vec<Edit>) {
        let Ok(source) = parse(text) else { return };
        let home = self.project.guest(&self.place.path, Arc::new(Unit::new(source)));
        let edited = home.unit.source.edited(&edits(&File::new(self.project, &home)));
        let edited = edited.and_then(|bytes| String::from_utf8(bytes.to_vec()).ok());
        if let Some(edited) = edited.filter(|it| it != text && parse(it).is_ok()) {
            *text = edited;
        }
    }
}

fn parse(text: &str) -> Result<Source, crate::java::SourceError> {
    Source::parse(&text.as_bytes().into())
}

fn methods(source: &Source) -> impl Iterator<Item = Node<'_>> {
    let outside_code = source.root().descendants_while(|it| !it.is(Kind::Block));
    outside_code.filter(|it| it.is(Kind::MethodDeclaration))
}

fn is_test(method: Node<'_>) -> bool {
    let class = method.parent().and_then(Node::parent);
    let is_junit_3 = class
        .and_then(|it| it.get(Role::Superclass))
        .is_some_and(|it| it.text().ends_with("TestCase"));
    (is_junit_3 && method.name().is_some_and(|name| name.starts_with("test")))
        || method.annotations().filter_map(Node::annotation_name).any(|name| name.ends_with("Test"))
}

/// The code of each method of a class, by its name.
pub(super) fn bodies(class: &str) -> BTreeMap<String, String> {
    let Ok(source) = parse(class) else { return BTreeMap::new() };
    methods(&source).filter_map(|it| Some((it.name()?.to_owned(), it.text().to_owned()))).collect()
}
