//! What the project's sources deprecate. Using it is a warning, and some builds allow none.

use std::collections::BTreeMap;

use super::types::simple_name;
use super::typing::name_of;
use crate::finding::Snapshot;
use crate::java::Source;
use crate::java::symbols::Method;
use crate::java::syntax::{Kind, Node, Role};

pub(super) struct Deprecations<'a> {
    sources: &'a Snapshot,
    /// By the end of each file's path.
    files: BTreeMap<String, Vec<Deprecated>>,
}

struct Deprecated {
    /// The simple name of the class that it is, or is in.
    class: String,
    /// Empty for a class.
    member: String,
    /// The simple names of its parameters' types, if it has a list of them.
    parameters: Option<Vec<String>>,
    warning: &'static str,
}

impl<'a> Deprecations<'a> {
    pub(super) fn new(sources: &'a Snapshot) -> Self {
        Self { sources, files: BTreeMap::new() }
    }

    /// Each gives the name of javac's warning.
    pub(super) fn of_class(&mut self, class: &str) -> Option<&'static str> {
        let names: Vec<&str> = class.split(['.', '$']).collect();
        let found = self
            .in_file_of(class)
            .iter()
            .find(|it| it.member.is_empty() && names.contains(&&*it.class));
        found.map(|it| it.warning)
    }

    pub(super) fn of_field(&mut self, owner: &str, name: &str) -> Option<&'static str> {
        self.of_member(owner, name, None)
    }

    pub(super) fn of_method(&mut self, method: &Method) -> Option<&'static str> {
        let parameters = method
            .parameters
            .iter()
            .map(|it| simple_name(&name_of(it).unwrap_or_else(|| it.to_string())).to_owned());
        self.of_member(&method.owner, &method.name, Some(parameters.collect()))
    }

    fn of_member(
        &mut self,
        owner: &str,
        name: &str,
        parameters: Option<Vec<String>>,
    ) -> Option<&'static str> {
        let mut members = self.in_file_of(owner).iter();
        let found = members.find(|it| {
            it.class == simple_name(owner) && it.member == name && it.parameters == parameters
        });
        found.map(|it| it.warning)
    }

    fn in_file_of(&mut self, class: &str) -> &[Deprecated] {
        let names: Vec<&str> = class.split(['.', '$']).collect();
        let outer = names.iter().position(|it| it.starts_with(char::is_uppercase));
        let end = format!("/{}.java", names[..outer.map_or(0, |at| at + 1)].join("/"));
        self.files.entry(end).or_insert_with_key(|end| {
            let files =
                self.sources.files().filter(|(path, _)| path.ends_with(end) || **path == end[1..]);
            let marked =
                files.filter(|(_, bytes)| memchr::memmem::find(bytes, b"eprecated").is_some());
            marked
                .filter_map(|(_, bytes)| Source::parse(bytes).ok())
                .flat_map(|it| all_in(&it))
                .collect()
        })
    }
}

fn all_in(source: &Source) -> Vec<Deprecated> {
    let mut found = Vec::new();
    for node in source.root().descendants().filter(|it| it.get(Role::Name).is_some()) {
        let owner =
            if node.is(Kind::VariableDeclarator) { node.parent().unwrap_or(node) } else { node };
        let gap = owner.previous().map_or(owner.start(), Node::end)..owner.start();
        let is_tagged = source
            .comments_in(gap)
            .iter()
            .any(|it| source.text()[it.clone()].contains("@deprecated"));
        let mark = node.annotations().find(|it| it.annotation_name() == Some("Deprecated"));
        let class = std::iter::once(node)
            .chain(node.ancestors())
            .find(|it| it.kind().is_type_declaration());
        let Some(class) = class.filter(|_| is_tagged || mark.is_some()) else { continue };
        let types = node
            .parameters()
            .filter_map(|it| Some(simple_name(it.get(Role::Type)?.text()).to_owned()));
        let is_removal =
            mark.is_some_and(|it| it.text().replace(' ', "").contains("forRemoval=true"));
        let member = match node.kind() {
            _ if node == class => "",
            Kind::ConstructorDeclaration => Method::CONSTRUCTOR,
            _ => node.name().unwrap_or_default(),
        };
        found.push(Deprecated {
            class: class.name().unwrap_or_default().to_owned(),
            member: member.to_owned(),
            parameters: node.kind().is_callable().then(|| types.collect()),
            warning: if is_removal { "removal" } else { "deprecation" },
        });
    }
    found
}
