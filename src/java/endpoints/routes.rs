//! The verbs and paths of Spring MVC's and JAX-RS's handlers.

use std::sync::Arc;

use super::{Application, Layer, Step};
use crate::java::File;
use crate::java::symbols::{Class, Flags, Method, Origin};
use crate::java::syntax::{Kind, Node, Role};

const SPRING: &str = "RequestMapping GetMapping PostMapping PutMapping DeleteMapping PatchMapping";
const JAX_RS: &str = "GET POST PUT DELETE PATCH HEAD OPTIONS";

/// What one declaration says.
#[derive(Default)]
struct Mapping {
    verbs: Vec<String>,
    paths: Vec<String>,
    is_jax_rs: bool,
}

/// Each with its route.
pub(super) fn handlers<'f, 'a: 'f>(
    application: &Application,
    files: impl Iterator<Item = &'f File<'a>> + Clone,
) -> Vec<(String, Step)> {
    let root = application_path(files.clone());
    let mut all = Vec::new();
    for file in files {
        let names = file.unit.classes.iter().map(|(_, name)| name);
        let controllers = names.filter(|it| application.layer(it) == Some(Layer::Controller));
        let concrete = |it: &Arc<Class>| !it.is_interface() && !it.flags.has(Flags::ABSTRACT);
        for class in controllers.filter_map(|it| file.class(it)).filter(concrete) {
            all.extend(handlers_of(file, &class, &root));
        }
    }
    all
}

/// Empty unless the project has just one.
fn application_path<'f, 'a: 'f>(files: impl Iterator<Item = &'f File<'a>>) -> String {
    let mut paths = files.flat_map(|file| {
        let marks =
            file.source().root().parts().filter_map(|it| it.annotation_among("ApplicationPath"));
        marks.flat_map(|it| paths_in(file, it))
    });
    paths.next().filter(|_| paths.next().is_none()).unwrap_or_default()
}

fn handlers_of(file: &File<'_>, class: &Class, root: &str) -> Vec<(String, Step)> {
    let Some(ancestry) = file.ancestry(&class.name) else { return Vec::new() };
    let outer = ancestry.classes.iter().find_map(|it| mapping_at(file, it.origin));
    let outer = outer.unwrap_or_default();
    let (mut all, mut hidden) = (Vec::new(), Vec::new());
    for owner in &ancestry.classes {
        let mut methods: Vec<_> =
            owner.methods.iter().filter_map(|it| Some((it, file.locate(it.origin)?))).collect();
        methods.sort_by_key(|(_, (_, node))| node.start());
        for (method, (home, node)) in methods {
            if hidden.contains(&method.origin)
                || node.of(Kind::MethodDeclaration).and_then(|it| it.get(Role::Body)).is_none()
            {
                continue;
            }
            let overridden = file.visit(home, |it| it.overridden_by(node));
            let overridden =
                overridden.into_iter().flat_map(|it| it.found).map(|it| it.method.origin);
            let origins: Vec<Origin> = std::iter::once(method.origin).chain(overridden).collect();
            let inner = origins.iter().find_map(|it| mapping_at(file, *it));
            hidden.extend(origins);
            let routes = inner.map(|it| routes(root, &outer, &it)).unwrap_or_default();
            all.extend(routes.into_iter().map(|it| (it, step(class, method))));
        }
    }
    all
}

fn step(class: &Class, method: &Method) -> Step {
    let (class, origin) = (class.name.clone(), Some(method.origin));
    Step { class, method: method.name.clone(), origin, caller: None }
}

fn routes(root: &str, outer: &Mapping, inner: &Mapping) -> Vec<String> {
    // A `@Path` without a verb only leads to another resource.
    if inner.is_jax_rs && inner.verbs.is_empty() {
        return Vec::new();
    }
    let verbs: Vec<&str> = outer.verbs.iter().chain(&inner.verbs).map(String::as_str).collect();
    let verbs = if verbs.is_empty() { "ANY".to_owned() } else { verbs.join("|") };
    let root = if inner.is_jax_rs { root } else { "" };
    let or_empty =
        |it: &Mapping| if it.paths.is_empty() { vec![String::new()] } else { it.paths.clone() };
    let mut all = Vec::new();
    for start in or_empty(outer) {
        for end in or_empty(inner) {
            let parts = [root, &start, &end].into_iter().map(|it| it.trim_matches('/'));
            let parts: Vec<&str> = parts.filter(|it| !it.is_empty()).collect();
            all.push(format!("{verbs} /{}", parts.join("/")));
        }
    }
    all.dedup();
    all
}

fn mapping_at(file: &File<'_>, origin: Origin) -> Option<Mapping> {
    let (home, declaration) = file.locate(origin)?;
    if let Some(annotation) = declaration.annotation_among(SPRING) {
        let verbs = match annotation.annotation_name()?.strip_suffix("Mapping")? {
            "Request" => {
                let named = values(annotation, &["method"]).filter_map(|it| it.segments().last());
                named.map(str::to_owned).collect()
            }
            verb => vec![verb.to_uppercase()],
        };
        let paths = file.visit(home, |it| Some(paths_in(it, annotation)))?;
        return Some(Mapping { verbs, paths, is_jax_rs: false });
    }
    let (verb, path) = (declaration.annotation_among(JAX_RS), declaration.annotation_among("Path"));
    verb.or(path)?;
    let paths = path.and_then(|path| file.visit(home, |it| Some(paths_in(it, path))));
    let verbs = verb.and_then(Node::annotation_name).map(str::to_owned).into_iter().collect();
    Some(Mapping { verbs, paths: paths.unwrap_or_default(), is_jax_rs: true })
}

/// One whose value isn't known stays as it is written.
fn paths_in<'a>(file: &File<'a>, annotation: Node<'a>) -> Vec<String> {
    let path = |value: Node<'a>| {
        let known = file.constant(value).and_then(|it| it.text());
        known.unwrap_or_else(|| value.text().split_whitespace().collect())
    };
    values(annotation, &["value", "path"]).map(path).collect()
}

fn values<'a>(annotation: Node<'a>, keys: &[&str]) -> impl Iterator<Item = Node<'a>> {
    let given = annotation.arguments().filter_map(|it| match it.of(Kind::ElementValuePair) {
        Some(pair) => {
            pair.get(Role::Value).filter(|_| keys.iter().any(|it| pair.name() == Some(it)))
        }
        None => keys.contains(&"value").then_some(it),
    });
    given.flat_map(|it| match it.kind() {
        Kind::ElementValueArrayInitializer => it.parts().collect(),
        _ => vec![it],
    })
}
