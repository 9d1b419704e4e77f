//! What is particular to Gradle.

use std::path::Path;
use std::{fs, io};

use super::jdk::{Jdks, Needs};

const INIT_SCRIPT: &str = include_str!("init.gradle");

/// The first Gradle that runs on each JDK.
const FIRST_TO_RUN_ON: [(u16, (u32, u32)); 17] = [
    (9, (4, 3)),
    (10, (4, 7)),
    (11, (5, 0)),
    (12, (5, 4)),
    (13, (6, 0)),
    (14, (6, 3)),
    (15, (6, 7)),
    (16, (7, 0)),
    (17, (7, 3)),
    (18, (7, 5)),
    (19, (7, 6)),
    (20, (8, 3)),
    (21, (8, 5)),
    (22, (8, 8)),
    (23, (8, 10)),
    (24, (8, 14)),
    (25, (9, 1)),
];

/// Every task really runs, and no daemon stays. Properties, since an old Gradle refuses new flags.
pub(crate) const FLAGS: [&str; 8] = [
    "--no-daemon",
    "--console=plain",
    "-Dorg.gradle.caching=false",
    "-Dorg.gradle.configuration-cache=false",
    "-Dorg.gradle.unsafe.configuration-cache=false",
    "-Dorg.gradle.unsafe.isolated-projects=false",
    "-Dorg.gradle.warning.mode=summary",
    "-Pkotlin.compiler.execution.strategy=in-process",
];

/// Writes the init script, which finds the plan beside itself.
pub(crate) fn script_arguments(exchange: &Path, jdks: &Jdks) -> io::Result<Vec<String>> {
    let script = exchange.join("burnish.init.gradle");
    fs::write(&script, INIT_SCRIPT)?;
    let homes: Vec<_> = jdks.homes().map(|home| home.display().to_string()).collect();
    let toolchains = format!("org.gradle.java.installations.paths={}", homes.join(","));
    let script = script.display().to_string();
    Ok(vec!["--init-script".into(), script, format!("-D{toolchains}"), format!("-P{toolchains}")])
}

/// The JDKs on which the Gradle of the wrapper in `folder` runs.
pub(crate) fn wrapper_needs(folder: &Path) -> Needs {
    let properties = fs::read_to_string(folder.join("gradle/wrapper/gradle-wrapper.properties"));
    version(&properties.unwrap_or_default()).map_or(Needs::ANY, needs_of)
}

fn version(properties: &str) -> Option<(u32, u32)> {
    let url = properties.lines().find(|line| line.trim_start().starts_with("distributionUrl"))?;
    let mut numbers = url.rsplit_once("gradle-")?.1.split(['.', '-']).map(str::parse);
    numbers.next()?.ok().zip(numbers.next()?.ok())
}

fn needs_of(version: (u32, u32)) -> Needs {
    let too_new = FIRST_TO_RUN_ON.iter().find(|(_, first)| version < *first);
    Needs {
        oldest: if version.0 >= 9 { 17 } else { Needs::ANY.oldest },
        newest: too_new.map_or(Needs::ANY.newest, |(jdk, _)| jdk - 1),
    }
}

#[cfg(test)]
mod tests {
    use super::{needs_of, version};

    #[test]
    fn an_old_gradle_needs_an_old_jdk_and_a_new_one_a_new() {
        let needs = |name| {
            let line = format!("distributionUrl=https\\://host.invalid/gradle-{name}.zip");
            needs_of(version(&line).unwrap()).to_string()
        };
        assert_eq!(needs("6.9.4-bin"), "JDK 8 to 15");
        assert_eq!(needs("8.10-all"), "JDK 8 to 23");
        assert_eq!(needs("9.3.0-bin"), "JDK 17 or later");
    }
}
