//! What PIT needs besides a project's test class path, by the frameworks on it.

use std::path::{Path, PathBuf};

use super::install::{FOR_PLATFORM, FOR_TESTNG};
use crate::toolchain::jars::{Jar, Release, UNPINNED};

/// Build tools bring these themselves. Each must be in the version of the jar named after it.
macro_rules! implied {
    ($group:literal, $artifact:literal, $like:literal) => {{
        let jars = &[Jar { artifact: $artifact, classifier: "", sha256: UNPINNED }];
        (Release { name: $artifact, group: $group, version: (), jars }, $like)
    }};
}

const IMPLIED: [(Release<()>, &str); 3] = [
    implied!("org.junit.platform", "junit-platform-launcher", "junit-platform-commons"),
    implied!("org.junit.platform", "junit-platform-engine", "junit-platform-commons"),
    implied!("org.junit.jupiter", "junit-jupiter-engine", "junit-jupiter-api"),
];

pub(super) fn needed_for(class_path: &[PathBuf]) -> Vec<Release<String>> {
    let has = |artifact| find(class_path, artifact).is_some();
    let plugins = [(FOR_PLATFORM, uses_platform(class_path)), (FOR_TESTNG, has("testng"))];
    let plugins = plugins.into_iter().filter(|(_, is_needed)| *is_needed);
    let implied = IMPLIED.into_iter().filter(|(release, _)| !has(release.name));
    let implied =
        implied.filter_map(|(release, like)| Some(in_version(release, find(class_path, like)?.1)));
    plugins.map(|(plugin, _)| in_version(plugin, plugin.version)).chain(implied).collect()
}

/// Those that any runner of JUnit's tests needs.
pub(crate) fn engines_for(class_path: &[PathBuf]) -> Vec<Release<String>> {
    needed_for(class_path).into_iter().filter(|it| it.name.ends_with("-engine")).collect()
}

pub(super) fn uses_platform(class_path: &[PathBuf]) -> bool {
    find(class_path, "junit-platform-commons").is_some()
}

/// With it, Mockito of any version needn't attach to its own JVM, which is slow or refused.
pub(super) fn mockitos_agent(class_path: &[PathBuf]) -> Option<&Path> {
    find(class_path, "mockito-core").and(find(class_path, "byte-buddy-agent")).map(|(jar, _)| jar)
}

fn in_version<V>(release: Release<V>, version: &str) -> Release<String> {
    let Release { name, group, jars, .. } = release;
    Release { name, group, version: version.to_owned(), jars }
}

/// The jar, and its version, which is safe to write into a build file.
fn find<'a>(class_path: &'a [PathBuf], artifact: &str) -> Option<(&'a Path, &'a str)> {
    class_path.iter().find_map(|jar| {
        let name = jar.file_name()?.to_str()?.strip_suffix(".jar")?;
        let version = name.strip_prefix(artifact)?.strip_prefix('-')?;
        let is_plain = version.chars().all(|it| it.is_ascii_alphanumeric() || ".-".contains(it));
        (is_plain && version.starts_with(|it: char| it.is_ascii_digit()))
            .then_some((jar.as_path(), version))
    })
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    fn needed_for(jars: &[&str]) -> Vec<String> {
        let class_path: Vec<_> =
            jars.iter().map(|it| PathBuf::from(format!("/m/{it}.jar"))).collect();
        let releases = super::needed_for(&class_path).into_iter();
        releases.map(|it| format!("{}-{}", it.name, it.version)).collect()
    }

    #[test]
    fn what_is_lacking_comes_in_the_projects_own_version() {
        assert_eq!(
            needed_for(&["junit-jupiter-api-5.8.2", "junit-platform-commons-1.8.2"]),
            [
                "pitest-junit5-plugin-1.2.3",
                "junit-platform-launcher-1.8.2",
                "junit-platform-engine-1.8.2",
                "junit-jupiter-engine-5.8.2"
            ]
        );
        assert_eq!(needed_for(&["testng-7.5.1"]), ["pitest-testng-plugin-1.0.0"]);
        assert!(needed_for(&["junit-4.13.2", "testng-extras-1.0"]).is_empty());
        assert!(needed_for(&["junit-platform-commons-1'+run()+'"]).is_empty());
    }
}
