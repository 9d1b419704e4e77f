//! The sources of one of a JDK's own modules, which compile only as a patch to that module.

use crate::java::syntax::{Kind, Role};
use std::fs;
use std::path::Path;

use crate::config::JavaLevel;
use crate::finding::Snapshot;
use crate::java::Source;
use crate::store::folder::Folder;
use crate::toolchain::build::model::{Compilation, Model, Module};
use crate::toolchain::jdk::{Jdk, Jdks};

pub(super) struct JdkModule {
    pub name: String,
    pub jdk: Jdk,
}

impl JdkModule {
    /// With the JDK of that `release`, or else the newest one that has the module.
    pub(super) fn find(folder: &Folder, release: Option<JavaLevel>) -> Option<Self> {
        let source = Source::parse(&folder.read("module-info.java").ok()??.into()).ok()?;
        let module = source.root().parts().find(|it| it.is(Kind::ModuleDeclaration));
        let name = module?.get(Role::Name)?.text().to_owned();
        let installed = Jdks::installed();
        let jdks = installed.homes().filter(|home| has_module(home, &name)).filter_map(Jdk::at);
        let jdk = jdks.max_by_key(|it| (Some(JavaLevel(it.release)) == release, it.release))?;
        Some(Self { name, jdk })
    }

    /// Of the copy of `sources` in `top`.
    pub(super) fn model(&self, top: &Path, sources: &Snapshot) -> Model {
        let patch = format!("{}={}", self.name, top.display());
        let options = ["--patch-module", &patch, "-encoding", "UTF-8", "-proc:none", "-nowarn"];
        // Examples for the documentation lie in folders that no package could be named after.
        let compiled = sources
            .paths()
            .filter(|path| path.rsplit_once('/').is_none_or(|(folders, _)| !folders.contains('-')));
        let compilation = Compilation {
            jdk: self.jdk.home.clone(),
            source_roots: vec![top.to_owned()],
            sources: compiled.map(|path| top.join(path)).collect(),
            output: top.join(".burnish-build"),
            options: options.map(String::from).into(),
            ..Compilation::default()
        };
        let module = Module { compilations: vec![compilation], ..Module::default() };
        Model { top: top.to_owned(), modules: vec![module] }
    }
}

fn has_module(home: &Path, name: &str) -> bool {
    let stated = fs::read_to_string(home.join("release")).unwrap_or_default();
    let mut lists = stated.lines().filter_map(|line| line.strip_prefix("MODULES="));
    lists.any(|list| list.split(['"', ' ']).any(|it| it == name))
}
