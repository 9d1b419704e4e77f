//! The layer of each class: by its annotations, else by its supertypes, else by its name.

use std::collections::BTreeMap;

use super::Application;
use crate::java::File;
use crate::java::symbols::Name;
use crate::java::syntax::{Kind, Node, Role};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Controller,
    Service,
    Repository,
}

const ANNOTATIONS: [(Layer, &str); 3] = [
    (Layer::Controller, "Controller RestController RepositoryRestController Path"),
    (Layer::Repository, "Repository RepositoryRestResource RepositoryDefinition Dao"),
    (Layer::Service, "Service"),
];
const ENDINGS: [(Layer, &str); 3] = [
    (Layer::Controller, "Controller"),
    (Layer::Repository, "Repository Dao DAO"),
    (Layer::Service, "Service Services Facade UseCase"),
];
/// How the names of libraries' base types for repositories end.
const REPOSITORY_BASES: &str = "CrudRepository JpaRepository MongoRepository SortingRepository \
    PanacheRepository RepositoryBase DaoSupport BaseMapper";
/// They describe the endpoints of another program.
const CLIENTS: &str = "FeignClient RegisterRestClient HttpExchange";

struct Declared {
    name: Name,
    is_interface: bool,
    supertypes: Vec<Name>,
    marked: Option<Layer>,
    named: Option<Layer>,
}

/// An application without its endpoints.
pub(super) fn survey<'f, 'a: 'f>(files: impl Iterator<Item = &'f File<'a>>) -> Application {
    let declared: Vec<Declared> = files.flat_map(declared_in).collect();
    let mut subtypes: BTreeMap<Name, Vec<Name>> = BTreeMap::new();
    for class in &declared {
        for above in &class.supertypes {
            subtypes.entry(above.clone()).or_default().push(class.name.clone());
        }
    }
    let mut application = Application { layers: BTreeMap::new(), subtypes, endpoints: Vec::new() };
    let mut layers: BTreeMap<Name, Layer> =
        declared.iter().filter_map(|it| Some((it.name.clone(), it.marked?))).collect();
    for (class, layer) in declared.iter().filter_map(|it| Some((it, it.marked?))) {
        for below in application.subtypes_of(&class.name) {
            layers.entry(below.clone()).or_insert(layer);
        }
    }
    for (class, layer) in declared.iter().filter_map(|it| Some((it, it.named?))) {
        layers.entry(class.name.clone()).or_insert(layer);
    }
    // An interface belongs where all its implementations do, and the other way round.
    for interface in declared.iter().filter(|it| it.is_interface) {
        let below = application.subtypes_of(&interface.name);
        let mut theirs = below.iter().map(|it| layers.get(*it).copied());
        let shared = theirs.next().flatten().filter(|first| theirs.all(|it| it == Some(*first)));
        if let Some(layer) = layers.get(&interface.name).copied().or(shared) {
            for class in below.into_iter().chain([&interface.name]) {
                layers.entry(class.clone()).or_insert(layer);
            }
        }
    }
    application.layers = layers;
    application
}

fn declared_in(file: &File<'_>) -> Vec<Declared> {
    let named = file.unit.classes.iter().filter(|(_, name)| !name.contains('#'));
    let read = |(body, name): &(u32, Name)| {
        let class = file.source().node(*body).parent()?;
        let is_interface = class.is(Kind::InterfaceDeclaration);
        let may_have_layer = is_interface || class.is(Kind::ClassDeclaration);
        let may_have_layer = may_have_layer && class.annotation_among(CLIENTS).is_none();
        let resolved =
            supertypes(class).filter_map(|it| Some(file.resolve(it)?.class_name()?.into()));
        Some(Declared {
            name: name.clone(),
            is_interface,
            supertypes: resolved.collect(),
            marked: marked(file, class).filter(|_| may_have_layer),
            named: named_layer(class).filter(|_| may_have_layer),
        })
    };
    named.filter_map(read).collect()
}

fn supertypes(class: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let clauses =
        [Role::Superclass, Role::Interfaces].into_iter().filter_map(move |it| class.get(it));
    clauses.flat_map(Node::parts)
}

fn marked<'a>(file: &File<'a>, class: Node<'a>) -> Option<Layer> {
    let directly = |it: Node<'_>| {
        ANNOTATIONS.iter().find(|(_, names)| it.annotation_among(names).is_some()).map(|it| it.0)
    };
    let through_own = |annotation: Node<'a>| {
        let meant = file.resolve(annotation.get(Role::Name)?)?;
        directly(file.locate(file.class(meant.class_name()?)?.origin)?.1)
    };
    let is_mybatis = class.annotation_among("Mapper").is_some()
        && file.unit.imports.iter().any(|(_, it)| it.name.starts_with("org.apache.ibatis"));
    let is_base = |written: Node<'_>| {
        let raw = written.of(Kind::GenericType).and_then(Node::first_part).unwrap_or(written);
        let name = raw.segments().last().unwrap_or_default();
        (name == "Repository" && raw != written) || ends_with_any(name, REPOSITORY_BASES)
    };
    // An EJB may be either, and only its name tells.
    let as_ejb = || {
        class.annotation_among("Stateless Stateful")?;
        named_layer(class).or(Some(Layer::Service))
    };
    directly(class)
        .or_else(|| class.annotations().find_map(through_own))
        .or((is_mybatis || supertypes(class).any(is_base)).then_some(Layer::Repository))
        .or_else(as_ejb)
}

fn named_layer(class: Node<'_>) -> Option<Layer> {
    let name = class.name()?;
    let stem = name.strip_suffix("Impl").or(name.strip_suffix("Bean")).unwrap_or(name);
    ENDINGS.iter().find(|(_, endings)| ends_with_any(stem, endings)).map(|it| it.0)
}

fn ends_with_any(name: &str, endings: &str) -> bool {
    endings.split_whitespace().any(|it| name.ends_with(it))
}
