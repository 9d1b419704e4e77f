//! The formatter plugins that a project's build files name, and the pinned google-java-format.

pub(crate) mod google;
mod gradle;
mod maven;

use std::path::Path;

use super::build::Layout;
use crate::config::{FormatTool, Tool};

struct Plugin {
    tool: FormatTool,
    name: &'static str,
    /// Its Maven groups, the present one first.
    groups: &'static [&'static str],
    artifact: &'static str,
    goal: &'static str,
    /// Empty if it has no Gradle plugin.
    tasks: &'static [&'static str],
}

/// Spotless is last, as it often only adds to another's work.
const PLUGINS: [Plugin; 4] = [
    Plugin {
        tool: FormatTool::SpringJavaformat,
        name: "spring-javaformat",
        groups: &["io.spring.javaformat"],
        artifact: "spring-javaformat-maven-plugin",
        goal: "apply",
        // `format` would also generate and compile Spring's ahead-of-time sources.
        tasks: &["formatMain", "formatTest"],
    },
    Plugin {
        tool: FormatTool::FmtMavenPlugin,
        name: "fmt-maven-plugin",
        groups: &["com.spotify.fmt", "com.coveo"],
        artifact: "fmt-maven-plugin",
        goal: "format",
        tasks: &[],
    },
    Plugin {
        tool: FormatTool::FormatterMavenPlugin,
        name: "formatter-maven-plugin",
        groups: &["net.revelc.code.formatter", "net.revelc.code"],
        artifact: "formatter-maven-plugin",
        goal: "format",
        tasks: &[],
    },
    Plugin {
        tool: FormatTool::Spotless,
        name: "Spotless",
        groups: &["com.diffplug.spotless"],
        artifact: "spotless-maven-plugin",
        goal: "apply",
        tasks: &["spotlessJavaApply"],
    },
];

/// One launch of the build tool, which formats some modules in place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Invocation {
    /// The folder in which it is launched.
    pub root: String,
    pub names: Vec<&'static str>,
    goals: Vec<String>,
    /// The folder of each Maven module, and whether it has the plugins. Empty if all have.
    modules: Vec<(String, bool)>,
}

/// A build file's path and text.
type BuildFile<'a> = (&'a str, std::borrow::Cow<'a, str>);

/// How to run the project's formatter plugins. One that is `chosen` is run even if no file names
/// it, since it may come from a parent pom or a convention plugin.
pub(crate) fn find(
    layout: &Layout,
    build_files: &[(String, Vec<u8>)],
    chosen: FormatTool,
) -> Vec<Invocation> {
    let of_root = |root: &String| {
        let files = build_files.iter().filter(|(path, _)| Path::new(path).starts_with(root));
        let files: Vec<BuildFile<'_>> =
            files.map(|(path, bytes)| (path.as_str(), String::from_utf8_lossy(bytes))).collect();
        let plugins = PLUGINS.iter().filter(|it| [FormatTool::Auto, it.tool].contains(&chosen));
        let (plugins, is_chosen) = (plugins.collect::<Vec<_>>(), chosen != FormatTool::Auto);
        match layout.tool {
            Tool::Maven => maven::invocations(root, &files, &plugins, is_chosen),
            Tool::Gradle => gradle::invocation(root, &files, &plugins, is_chosen),
            Tool::Plain => Vec::new(),
        }
    };
    layout.roots.iter().flat_map(of_root).collect()
}

/// The build file without Spotless's `ratchetFrom`, if it has that. A ratchet asks git which
/// files to format, and a copy has no git.
pub(crate) fn without_ratchet(path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(bytes).ok().filter(|text| text.contains("ratchetFrom"))?;
    let without =
        if path.ends_with(".xml") { maven::unratcheted(text) } else { gradle::unratcheted(text) };
    (without != text).then(|| without.into_bytes())
}

impl Invocation {
    pub(crate) fn covers(&self, path: &str) -> bool {
        Path::new(path).starts_with(&self.root)
            && (self.modules.is_empty() || self.module_of(path).is_some_and(|module| module.1))
    }

    /// To format `paths`, which it covers.
    pub(crate) fn arguments<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Vec<String> {
        let folders = paths.filter_map(|path| {
            let folder = Path::new(&self.module_of(path)?.0).strip_prefix(&self.root).ok()?;
            Some(Path::new(".").join(folder).join("pom.xml").to_string_lossy().into_owned())
        });
        let folders = Vec::from_iter(folders.collect::<std::collections::BTreeSet<_>>());
        let only = (!folders.is_empty()).then(|| ["-pl".to_owned(), folders.join(",")]);
        only.into_iter().flatten().chain(self.goals.iter().cloned()).collect()
    }

    fn module_of(&self, path: &str) -> Option<&(String, bool)> {
        let around = self.modules.iter().filter(|(folder, _)| Path::new(path).starts_with(folder));
        around.max_by_key(|(folder, _)| folder.len())
    }
}

#[cfg(test)]
mod tests;
