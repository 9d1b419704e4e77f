//! Which tool builds a project, and from which folders.

use std::path::Path;

use crate::config::Tool;
use crate::toolchain::java_level::is_build_file;
use crate::toolchain::maven::POM;

const GRADLE_FILES: [&str; 4] =
    ["settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Layout {
    pub tool: Tool,
    /// The folders of the topmost build files. The top of the project is the empty string.
    pub roots: Vec<String>,
}

impl Layout {
    /// Of a project with the files `paths`. It has no roots if the `chosen` tool has no file.
    pub(crate) fn of(paths: &[String], chosen: Option<Tool>) -> Self {
        let (maven, gradle) = (topmost(paths, &[POM]), topmost(paths, &GRADLE_FILES));
        // Such a pom is an example or a template, unless it stands beside Gradle's files.
        let within_gradle = |pom: &String| {
            gradle.iter().any(|root| pom != root && Path::new(pom).starts_with(root))
        };
        let tool = chosen.unwrap_or(if !maven.iter().all(within_gradle) {
            Tool::Maven
        } else if gradle.is_empty() {
            Tool::Plain
        } else {
            Tool::Gradle
        });
        let roots = match tool {
            Tool::Maven => maven,
            Tool::Gradle => gradle,
            Tool::Plain => vec![String::new()],
        };
        Self { tool, roots }
    }
}

fn topmost(paths: &[String], names: &[&str]) -> Vec<String> {
    let files = paths.iter().filter(|path| is_build_file(path)).map(Path::new);
    let files = files.filter(|file| names.iter().any(|name| file.ends_with(name)));
    let mut folders: Vec<&Path> = files.filter_map(Path::parent).collect();
    folders.sort();
    folders.dedup_by(|below, above| below.starts_with(above));
    folders.iter().map(|folder| folder.to_string_lossy().into_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::{Layout, Tool};

    fn layout(paths: &str, chosen: Option<Tool>) -> (Tool, String) {
        let layout = Layout::of(&paths.split(' ').map(String::from).collect::<Vec<_>>(), chosen);
        (layout.tool, layout.roots.join(" "))
    }

    #[test]
    fn a_module_is_built_through_its_parent() {
        let paths = "a/pom.xml a/b/pom.xml ab/pom.xml c/my-pom.xml";
        assert_eq!(layout(paths, None), (Tool::Maven, "a ab".into()));
        let paths = "x/settings.gradle.kts x/build.gradle x/a/build.gradle";
        assert_eq!(layout(paths, None), (Tool::Gradle, "x".into()));
    }

    #[test]
    fn maven_wins_unless_gradle_is_chosen_or_stands_above_it() {
        assert_eq!(layout("pom.xml build.gradle", None).0, Tool::Maven);
        assert_eq!(layout("pom.xml build.gradle", Some(Tool::Gradle)).0, Tool::Gradle);
        assert_eq!(layout("examples/pom.xml build.gradle", None).0, Tool::Gradle);
        assert_eq!(layout("build.xml src/test/data/pom.xml", None).0, Tool::Plain);
    }
}
