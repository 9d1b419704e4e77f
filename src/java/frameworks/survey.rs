//! One pass over the project for all that reaches into its classes.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::annotations::{self, Power};
use super::calls::is_given_to_library;
use super::reach::{Depth, Lineage, Reach, name_of, type_names};
use crate::java::syntax::{Kind, Node, Role, words};
use crate::java::{File, Home, Import, Project};

/// Libraries that bind nothing to properties or to the parameters of constructors.
const PLAIN_LIBRARIES: &str = "java. javax.annotation javax.crypto javax.net javax.security \
    javax.swing javax.imageio javax.sql javax.naming javax.xml.parsers javax.xml.stream \
    javax.xml.transform org.w3c org.xml.sax sun. jdk. junit. org.junit org.opentest4j org.testng \
    org.hamcrest org.assertj org.mockito org.easymock org.slf4j org.apache.log org.openjdk.jmh \
    org.apache.commons.lang org.apache.commons.io org.apache.commons.logging com.google.common \
    com.google.errorprone org.jetbrains.annotations org.jspecify org.checkerframework lombok";

/// Names are kept as hashes: a collision only makes a rule decline.
#[derive(Default)]
pub(super) struct Survey {
    /// The words in strings.
    words: FxHashSet<u64>,
    /// Those of strings that are no prose: lone names, paths, and the values in annotations.
    names: FxHashSet<u64>,
    /// The members that Javadoc links to from another file, with their classes.
    links: FxHashSet<u64>,
    interface_methods: FxHashSet<u64>,
    /// The numbers of the files that have native methods.
    pub native_files: FxHashSet<u32>,
    pub instance_fields: Reach,
    pub static_fields: Reach,
    pub methods: Reach,
    /// Those with parameters.
    pub constructors: Reach,
    pub member_types: Reach,
    /// The superclasses of classes that also implement an interface.
    pub mixed_bases: Reach,
    /// Objects that a library takes apart field by field. They end up in `instance_fields`.
    pub dumped: Reach,
    /// Classes that a library is told of. They too end up there.
    pub mapped: Reach,
    /// It uses a library that may bind data to properties and constructors.
    pub has_binders: bool,
    pub reads_parameter_names: bool,
    pub reads_method_names: bool,
    pub has_weak_references: bool,
    pub loads_computed_classes: bool,
    /// A literal may be the start of a member type's binary name, as `"Outer$"` is.
    has_binary_prefix: bool,
}

fn hash(name: impl std::hash::Hash) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Survey {
    pub(super) fn of(project: &Project) -> Self {
        let mut survey = Self::default();
        let packages: FxHashSet<&str> =
            project.homes().iter().map(|it| &*it.unit.package).collect();
        for share in project.in_shares(|homes| Self::of_files(project, homes, &packages)) {
            survey.absorb(share);
        }
        if survey.loads_computed_classes && survey.has_binary_prefix {
            survey.member_types.add_everything();
        }
        let lineage = Lineage::of(project);
        survey.dumped.spread(&lineage, Depth::Actual);
        survey.mapped.spread(&lineage, Depth::Declared);
        for reach in [
            &mut survey.instance_fields,
            &mut survey.static_fields,
            &mut survey.methods,
            &mut survey.constructors,
            &mut survey.member_types,
            &mut survey.mixed_bases,
        ] {
            reach.spread(&lineage, Depth::Shallow);
        }
        survey.instance_fields.add_all(&survey.dumped);
        survey.instance_fields.add_all(&survey.mapped);
        survey
    }

    fn of_files(project: &Project, homes: &[Home], packages: &FxHashSet<&str>) -> Self {
        let mut survey = Self::default();
        for home in homes {
            let foreign = home.unit.imports.iter().map(|(_, import)| import);
            let mut foreign = foreign.filter(|it| !packages.contains(package_of(it)));
            survey.has_binders = survey.has_binders
                || foreign
                    .clone()
                    .any(|it| !PLAIN_LIBRARIES.split(' ').any(|plain| it.name.starts_with(plain)));
            let file = File::new(project, home);
            survey.add_file(&file, foreign.any(|it| !it.name.starts_with("java.")));
            survey.add_links(&file);
        }
        survey
    }

    /// `other` is taken apart whole, so that no new field can be forgotten here.
    fn absorb(&mut self, other: Self) {
        let Self {
            words,
            names,
            links,
            interface_methods,
            native_files,
            instance_fields,
            static_fields,
            methods,
            constructors,
            member_types,
            mixed_bases,
            dumped,
            mapped,
            has_binders,
            reads_parameter_names,
            reads_method_names,
            has_weak_references,
            loads_computed_classes,
            has_binary_prefix,
        } = other;
        self.words.extend(words);
        self.names.extend(names);
        self.links.extend(links);
        self.interface_methods.extend(interface_methods);
        self.native_files.extend(native_files);
        self.instance_fields.add_all(&instance_fields);
        self.static_fields.add_all(&static_fields);
        self.methods.add_all(&methods);
        self.constructors.add_all(&constructors);
        self.member_types.add_all(&member_types);
        self.mixed_bases.add_all(&mixed_bases);
        self.dumped.add_all(&dumped);
        self.mapped.add_all(&mapped);
        self.has_binders |= has_binders;
        self.reads_parameter_names |= reads_parameter_names;
        self.reads_method_names |= reads_method_names;
        self.has_weak_references |= has_weak_references;
        self.loads_computed_classes |= loads_computed_classes;
        self.has_binary_prefix |= has_binary_prefix;
    }

    pub(super) fn has_word(&self, word: &str) -> bool {
        self.words.contains(&hash(word))
    }

    pub(super) fn has_name(&self, name: &str) -> bool {
        self.names.contains(&hash(name))
    }

    pub(super) fn has_interface_method(&self, name: &str) -> bool {
        self.interface_methods.contains(&hash(name))
    }

    pub(super) fn has_link(&self, class: &str, member: &str) -> bool {
        self.links.contains(&hash((class, member)))
    }

    fn add_file<'a>(&mut self, file: &File<'a>, uses_libraries: bool) {
        let (mut annotation_end, mut wiring_end) = (0, 0);
        for node in file.source().root().descendants() {
            match node.kind() {
                Kind::StringLiteral => {
                    self.has_binary_prefix |= is_binary_prefix(node.text());
                    self.add_text(node.text(), node.start() < annotation_end);
                }
                kind if kind.is_literal() => self.has_binary_prefix |= node.text() == "'$'",
                Kind::Annotation => {
                    annotation_end = annotation_end.max(node.end());
                    if annotations::power(node) <= Power::Wires {
                        wiring_end = wiring_end.max(node.end());
                    }
                    self.add_annotation(node);
                }
                Kind::MethodInvocation | Kind::MethodReference => self.add_call(file, node),
                Kind::ObjectCreationExpression => self.add_creation(file, node),
                Kind::ClassLiteral
                    if uses_libraries
                        && node.start() >= wiring_end
                        && (node.start() < annotation_end || is_given_to_library(file, node)) =>
                {
                    self.mapped.add_written(node);
                }
                Kind::TypeBody if annotations::is_mapped(node) => {
                    self.mapped.add_family(name_of(node))
                }
                Kind::ClassDeclaration if node.get(Role::Interfaces).is_some() => {
                    let bases = node.get(Role::Superclass).into_iter().flat_map(type_names);
                    bases.for_each(|it| self.mixed_bases.add_class(it));
                }
                Kind::InterfaceDeclaration => {
                    let members = node.get(Role::Body).into_iter().flat_map(Node::parts);
                    let shared = members.filter(|it| !it.has_modifier("private"));
                    self.interface_methods.extend(shared.filter_map(Node::name).map(hash));
                }
                Kind::Modifier if node.text() == "native" => {
                    self.native_files.insert(file.home.number);
                    self.add_native(node);
                }
                _ => {}
            }
        }
    }

    pub(super) fn add_text(&mut self, text: &str, is_code: bool) {
        let is_code = is_code || !text.contains([' ', '=']);
        // In `a\nb` the second word is `b`, and in `A$B` there are two classes.
        let unescaped = text.split('\\').skip(1).filter_map(|rest| words(rest.get(1..)?).next());
        for word in words(text).chain(unescaped).flat_map(|it| it.split('$')) {
            self.words.insert(hash(word));
            self.names.extend(is_code.then(|| hash(word)));
        }
    }

    fn add_annotation(&mut self, annotation: Node<'_>) {
        let Some(mut owner) = annotation.ancestors().nth(1) else { return };
        if matches!(annotation.annotation_name(), Some("InjectMocks" | "TestSubject" | "Tested")) {
            owner.get(Role::Type).into_iter().for_each(|it| self.instance_fields.add_written(it));
        }
        if owner.is(Kind::FormalParameter) {
            owner = owner.ancestors().nth(1).unwrap_or(owner);
        }
        // What an endpoint or a listener takes and returns goes through a mapper.
        if owner.is(Kind::MethodDeclaration)
            && (annotations::power_over_signature(owner) == Power::Maps
                || annotation.annotation_name() == Some("RequestMapping"))
        {
            signature_of(owner).for_each(|it| self.mapped.add_written(it));
        }
    }

    fn add_native(&mut self, modifier: Node<'_>) {
        for written in modifier.ancestors().nth(1).into_iter().flat_map(signature_of) {
            for reach in [
                &mut self.instance_fields,
                &mut self.static_fields,
                &mut self.methods,
                &mut self.constructors,
            ] {
                reach.add_written(written);
            }
        }
    }

    fn add_links(&mut self, file: &File<'_>) {
        let text = file.source().text();
        let own = file.home.path.rsplit('/').next().and_then(|it| it.strip_suffix(".java"));
        let is_other = |c: char| !c.is_alphanumeric() && c != '_';
        for at in memchr::memchr_iter(b'#', text.as_bytes()) {
            let class =
                text[..at].rsplit(is_other).next().filter(|it| !it.is_empty() && Some(*it) != own);
            self.links.extend(class.zip(text[at + 1..].split(is_other).next()).map(hash));
        }
    }
}

/// Prices, placeholders and regular expressions have a `$` too, but also other signs.
fn is_binary_prefix(literal: &str) -> bool {
    literal.contains('$') && literal.chars().all(|it| it.is_alphanumeric() || "\"$._%".contains(it))
}

fn signature_of(method: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    method.parameters().chain([method]).filter_map(|it| it.get(Role::Type))
}

fn package_of(import: &Import) -> &str {
    let mut dots = import.name.match_indices('.').map(|(at, _)| at);
    let end = dots.find(|at| import.name[at + 1..].starts_with(char::is_uppercase));
    &import.name[..end.unwrap_or(import.name.len())]
}
