//! What a module's tests can use. Classes and methods are looked up, since versions say little.

use std::fmt;
use std::sync::Arc;

use crate::java::library::{Dependencies, Library};
use crate::java::symbols::{Class, Method};
use crate::store::class_files;
use crate::toolchain::build::model::Compilation;

/// Only a damaged class file has more.
const MOST_SUPERTYPES: usize = 200;

#[derive(Clone)]
pub(crate) struct ClassPath(Arc<Library>);

impl ClassPath {
    pub(super) fn of(compilation: &Compilation) -> Self {
        let Compilation { output, class_path, module_path, options, .. } = compilation;
        let patches = options.iter().filter_map(|it| it.rsplit_once('='));
        let patches = patches.flat_map(|(_, paths)| std::env::split_paths(paths));
        let patches = patches.filter(|path| path.is_absolute() && path.ends_with("classes"));
        let entries =
            [output].into_iter().chain(class_path).chain(module_path).cloned().chain(patches);
        let jars: Vec<_> =
            entries.filter_map(|it| Some(class_files::open(&it).ok()?.files)).collect();
        let order = (0..jars.len()).collect();
        Self(Arc::new(Library::new(Dependencies::new(jars, vec![order], false))))
    }

    /// By canonical or binary name.
    pub(crate) fn class(&self, name: &str) -> Option<Arc<Class>> {
        self.0.class(name).or_else(|| self.0.class(&name.replace('$', ".")))
    }

    pub(crate) fn has(&self, class: &str) -> bool {
        self.class(class).is_some()
    }

    /// The class, and then its supertypes.
    pub(crate) fn ancestry(&self, class: &str) -> Vec<Arc<Class>> {
        let mut found: Vec<Arc<Class>> = self.class(class).into_iter().collect();
        for at in 0..MOST_SUPERTYPES {
            let Some(class) = found.get(at).cloned() else { break };
            for parent in class.supertypes.iter().filter_map(|it| self.class(it.class_name()?)) {
                if !found.iter().any(|it| it.name == parent.name) {
                    found.push(parent);
                }
            }
        }
        found
    }

    /// With inherited ones.
    pub(crate) fn methods(&self, class: &str, name: &str) -> Vec<Arc<Method>> {
        let depth = if name == Method::CONSTRUCTOR { 1 } else { usize::MAX };
        self.ancestry(class)
            .iter()
            .take(depth)
            .flat_map(|it| it.methods_named(name))
            .cloned()
            .collect()
    }

    pub(crate) fn offers(&self, class: &str, method: &str) -> bool {
        !self.methods(class, method).is_empty()
    }
}

impl fmt::Debug for ClassPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("ClassPath")
    }
}
