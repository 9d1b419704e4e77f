//! Makes a dossier of a project's files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::classes::Joiner;
use super::descriptors::Descriptors;
use super::dossier::{Dossier, Place, Resource, Risk, SCHEMA, Technology, View};
use super::entries::Start;
use super::flows::Tracer;
use super::index::{Index, Symbol};
use super::reading::{Reader, Reading};
use super::structure::Structure;
use super::tables::{self, Tables};
use super::text::is_listed;
use super::views::{self, TypeNames};
use super::{Layer, risks};
use crate::finding::{Snapshot, Unread};
use crate::java::syntax::{Kind, words};
use crate::java::{File, Project, Setting, Source, Unit, in_pool, text_of};

const LEVEL_WHEN_UNKNOWN: u16 = 17;
const BUILD_FILES: &str = "pom.xml build.gradle build.gradle.kts build.xml";
const SETTINGS: &str = "xml properties yml yaml";
const SCRIPTS: &str = "sql ddl";
const MOST_EVIDENCE: usize = 3;

/// What the files other than Java sources say.
#[derive(Default)]
struct Others<'a> {
    descriptors: Vec<Descriptors>,
    views: Vec<View>,
    beans: Vec<String>,
    tables: Vec<(String, Place)>,
    type_names: Vec<&'a str>,
    risks: Vec<Risk>,
    unread: Vec<Unread>,
}

/// Whether [`survey`] reads such a file.
pub(crate) fn is_of_interest(path: &str) -> bool {
    let is_known = is_listed(SETTINGS, ending(path)) || is_listed(SCRIPTS, ending(path));
    ending(path) == "java"
        || is_known
        || module_of(path).is_some()
        || views::technology_of(path).is_some()
}

/// All `files` are indexed, and those in `scope` are described. The dossier has no plan yet.
pub(crate) fn survey(files: &Snapshot, java: Option<u16>, scope: &BTreeSet<String>) -> Dossier {
    in_pool(|| {
        let (sources, rest): (Vec<_>, Vec<_>) =
            files.files().partition(|(path, _)| ending(path) == "java");
        let (project, unread) = parse(&sources, java);
        let mut dossier = describe(&project, &rest, scope);
        dossier.unread.extend(unread.into_iter().filter(|it| scope.contains(&it.path)));
        dossier.unread.sort_by(|a, b| a.path.cmp(&b.path));
        Dossier { java, ..dossier }
    })
}

fn ending(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, ending)| ending)
}

/// The folder of a build file.
fn module_of(path: &str) -> Option<&str> {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    is_listed(BUILD_FILES, name).then_some(folder)
}

fn parse(sources: &[(&str, &Arc<[u8]>)], java: Option<u16>) -> (Project, Vec<Unread>) {
    let unit = |bytes| {
        let source = Source::parse(bytes).map_err(|cause| cause.to_string())?;
        match source.root().part(Kind::MethodDeclaration) {
            Some(_) => Err("it has methods outside any class".to_owned()),
            None => Ok(Arc::new(Unit::new(source))),
        }
    };
    let parsed: Vec<_> = sources.par_iter().map(|(path, bytes)| (*path, unit(bytes))).collect();
    let failed = parsed.iter().filter_map(|(path, unit)| Some((path, unit.as_ref().err()?)));
    let unread = failed
        .map(|(path, why)| Unread { path: (*path).to_owned(), reason: why.clone() })
        .collect();
    let units = parsed.into_iter().map(|(path, unit)| (path, unit.ok()));
    (Project::new(java.unwrap_or(LEVEL_WHEN_UNKNOWN), Setting::default(), units), unread)
}

fn describe(project: &Project, rest: &[(&str, &Arc<[u8]>)], scope: &BTreeSet<String>) -> Dossier {
    let homes = project.homes();
    let types = type_names(project);
    let others = Others::of(rest, &types, scope);
    let descriptors = Descriptors::join(others.descriptors.into_iter());
    let application = project.application();
    let mut imports = homes.iter().flat_map(|it| &it.unit.imports);
    let reader = Reader {
        application: &application,
        descriptors: &descriptors,
        packages: homes.iter().map(|it| &*it.unit.package).collect(),
        beans: &others.beans.into_iter().collect(),
        has_container: imports.any(|(_, it)| {
            ["javax.servlet", "javax.ejb"].iter().any(|api| it.name.starts_with(api))
        }),
    };
    let read = homes.par_iter().enumerate().map(|(number, home)| {
        let (uses, data, reading) =
            reader.read(&File::new(project, home), number as u32, scope.contains(&*home.path));
        (uses, (data, reading))
    });
    let (uses, (data, mut readings)): (Vec<_>, (Vec<_>, Vec<Reading>)) = read.unzip();

    let index = &Index::join(project, uses);
    let tables = Tables::join(project, index, &data, &descriptors, others.tables);
    let endpoints = application.endpoints.iter().filter_map(|it| Start::of_endpoint(project, it));
    let mut starts: Vec<Start> = endpoints.filter(|it| scope.contains(&it.place.path)).collect();
    starts.extend(readings.iter_mut().flat_map(|it| it.starts.drain(..)));
    starts.sort_by(|a, b| (a.kind, &a.trigger, &a.class).cmp(&(b.kind, &b.trigger, &b.class)));
    let of_services = (0..).zip(&readings).flat_map(|(file, reading)| {
        let types = reading.types.iter();
        let types = types
            .filter(|it| matches!(it.declared.role.layer(), Layer::Service | Layer::Persistence));
        types.map(move |it| Symbol { file, node: it.nodes.start })
    });
    let tracer = Tracer { project, index, tables: &tables.uses, services: of_services.collect() };
    let entry_points = starts.into_par_iter().map(|it| tracer.follow(it)).collect();
    let declared =
        descriptors.resources.iter().filter(|it| scope.contains(&it.place.path)).cloned();
    let mut resources: Vec<Resource> =
        declared.chain(readings.iter_mut().flat_map(|it| it.resources.drain(..))).collect();
    resources.sort_by(|a, b| a.name.cmp(&b.name));
    resources.dedup_by(|a, b| a.name == b.name);

    let modules = rest.iter().filter_map(|(path, _)| module_of(path)).collect();
    let named_elsewhere = others.type_names.into_iter().collect();
    let linked = Joiner { project, index, modules, named_elsewhere }.join(readings);
    let structure = Structure::of(&linked, scope);
    let mut dossier = Dossier {
        schema: SCHEMA,
        unread: others.unread,
        unresolved_calls: index.unresolved.len(),
        modules: structure.modules(),
        resources,
        views: others.views,
        entry_points,
        tables: tables.all.into_values().collect(),
        cycles: structure.cycles(),
        package_cycles: structure.package_cycles(),
        inversions: structure.inversions(),
        file_risks: others.risks,
        ..Dossier::default()
    };
    dossier.classes =
        linked.into_iter().map(|it| it.class).filter(|it| scope.contains(&it.path)).collect();
    dossier.classes.sort_by(|a, b| a.own.name.cmp(&b.own.name));
    // A library's classes are for others to use.
    let is_library = dossier.entry_points.iter().all(|it| it.kind == "program");
    dossier.classes.iter_mut().for_each(|it| it.is_unused &= !is_library);
    dossier.technologies = technologies(&dossier, &descriptors, scope);
    dossier
}

fn type_names(project: &Project) -> TypeNames<'_> {
    let mut all = TypeNames::default();
    for unit in project.homes().iter().map(|it| &it.unit) {
        let types = unit.source.root().parts().filter(|it| it.kind().is_type_declaration());
        for name in types.filter_map(|it| it.name()) {
            let qualified = format!("{}.{name}", unit.package);
            all.entry(name).or_default().push(qualified.trim_start_matches('.').to_owned());
        }
    }
    all
}

/// The most used first.
fn technologies(
    dossier: &Dossier,
    descriptors: &Descriptors,
    scope: &BTreeSet<String>,
) -> Vec<Technology> {
    let mut all = BTreeMap::<&str, Technology>::new();
    let declared = descriptors.technologies.iter().filter(|(_, place)| scope.contains(&place.path));
    let declared = declared.map(|(name, place)| (*name, place.clone(), false));
    let classes = dossier.classes.iter().filter(|it| it.layer != Layer::Test);
    let coded = classes.flat_map(|class| {
        class.technologies.iter().map(|(name, line)| (name.as_str(), class.at(*line), true))
    });
    let shown = dossier.views.iter().filter_map(|it| {
        Some((views::technology_of(&it.path)?, Place { path: it.path.clone(), line: 1 }, false))
    });
    for (name, place, is_class) in declared.chain(coded).chain(shown) {
        let new =
            || Technology { name: name.to_owned(), classes: 0, files: 0, evidence: Vec::new() };
        let technology = all.entry(name).or_insert_with(new);
        *if is_class { &mut technology.classes } else { &mut technology.files } += 1;
        technology
            .evidence
            .extend(Some(place).filter(|_| technology.evidence.len() < MOST_EVIDENCE));
    }
    let mut all: Vec<Technology> = all.into_values().collect();
    all.sort_by_key(|it| std::cmp::Reverse(it.classes + it.files));
    all
}

impl<'a> Others<'a> {
    fn of(files: &[(&str, &Arc<[u8]>)], types: &TypeNames<'a>, scope: &BTreeSet<String>) -> Self {
        let is_test = |path: &str| path.split('/').any(|it| matches!(it, "test" | "tests"));
        let files = files.par_iter().filter(|(path, _)| !is_test(path));
        let each = files
            .map(|(path, bytes)| Self::one(path, &text_of(bytes), types, scope.contains(*path)));
        each.reduce(Self::default, |mut all, one| {
            all.descriptors.extend(one.descriptors);
            all.views.extend(one.views);
            all.beans.extend(one.beans);
            all.tables.extend(one.tables);
            all.type_names.extend(one.type_names);
            all.risks.extend(one.risks);
            all.unread.extend(one.unread);
            all
        })
    }

    fn one(path: &str, text: &str, types: &TypeNames<'a>, is_in_scope: bool) -> Self {
        let type_names = words(text).filter_map(|it| Some(*types.get_key_value(it)?.0)).collect();
        let mut found = Self { type_names, ..Self::default() };
        if ending(path) == "xml" {
            match Descriptors::of(path, text) {
                Ok(descriptors) => found.descriptors.push(descriptors),
                Err(reason) if is_in_scope => {
                    found.unread.push(Unread { path: path.to_owned(), reason })
                }
                Err(_) => {}
            }
        }
        let is_view = views::technology_of(path).is_some();
        if is_view {
            found.beans = views::beans(text).map(str::to_owned).collect();
        }
        if is_listed(SCRIPTS, ending(path)) {
            found.tables = tables::defined_in(path, text);
        } else if is_in_scope && is_view {
            found.views.push(views::read(path, text, types));
            found.risks = risks::echoes_in(path, text);
        } else if is_in_scope {
            found.risks = risks::secrets_in(path, text);
        }
        found
    }
}
