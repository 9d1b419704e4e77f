//! Fetches JaCoCo through Maven or Gradle, so that the user's mirror and proxy settings apply.

use std::fs;
use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::{Jacoco, VERSION};
use crate::config::Tool;
use crate::toolchain::build::{Launch, Launcher, log};
use crate::toolchain::jdk::Needs;
use crate::toolchain::process::ProcessError;
use crate::toolchain::project_code::Door;

/// Artifact, classifier and SHA-256. The project's own wrapper may be what fetches them.
const AGENT: Jar = (
    "org.jacoco.agent",
    "runtime",
    "37ae2f374ad77e85c59c6e5b46565226c3ac3cb460ac19de0bcb844ac2f43e33",
);
const CLI: Jar = (
    "org.jacoco.cli",
    "nodeps",
    "1f2a806225623fbd9f53d1ee0e42a6975323de0adebe01c12fc464ed147d756a",
);
const COPY_GOAL: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";

type Jar = (&'static str, &'static str, &'static str);

#[derive(Debug, thiserror::Error)]
pub(crate) enum InstallError {
    #[error("JaCoCo could not be fetched: {0}\nCheck the network and the mirror's settings.")]
    Unfetched(String),
    #[error("JaCoCo is fetched through Maven or Gradle, and neither is installed.\nInstall one.")]
    NoTool,
    #[error("The JaCoCo that was fetched is not the released one.\nCheck the mirror.")]
    Altered,
    #[error("JaCoCo could not be saved: {0}.\nSet BURNISH_DATA_DIR to a writable folder.")]
    Unwritable(#[from] std::io::Error),
    #[error(transparent)]
    Process(#[from] ProcessError),
}

impl Jacoco {
    pub(crate) fn find(data_dir: &Path) -> Option<Self> {
        let folder = data_dir.join("tools").join(format!("jacoco-{VERSION}"));
        let sound = is_released(&folder, AGENT) && is_released(&folder, CLI);
        sound.then(|| Self { agent: folder.join(name(AGENT)), cli: folder.join(name(CLI)) })
    }

    /// `project` is a launcher, a checkout and a root in it, whose wrapper may be the only tool.
    pub(crate) fn install(
        data_dir: &Path,
        door: &Door,
        project: Option<(&Launcher, &Path, &str)>,
    ) -> Result<Self, InstallError> {
        let folder = data_dir.join("tools").join(format!("jacoco-{VERSION}"));
        fs::create_dir_all(&folder)?;
        let staging = tempfile::tempdir()?;
        let project = project.filter(|(launcher, ..)| launcher.tool != Tool::Plain);
        // The project's own tool knows its mirror.
        let tools = project.map_or(vec![Tool::Maven, Tool::Gradle], |(it, ..)| vec![it.tool]);
        let installed = tools.into_iter().find(|tool| which::which(tool.program()).is_ok());
        let installed = installed.map(|tool| Launcher::new(tool, door.clone(), Vec::new()));
        let installed = installed.as_ref().map(|launcher| (launcher, staging.path(), ""));
        let (launcher, top, root) = installed.or(project).ok_or(InstallError::NoTool)?;
        let ended = launcher.run(&Launch {
            top,
            root,
            arguments: write_project(launcher.tool, staging.path())?,
            java_option: None,
            needs: Needs::ANY,
            limit: Duration::from_mins(15),
            writable: staging.path(),
            readable: Vec::new(),
        })?;
        if !ended.passed {
            return Err(InstallError::Unfetched(log::reason(&ended.log)));
        }
        for jar in [AGENT, CLI] {
            if !is_released(&staging.path().join("jars"), jar) {
                return Err(InstallError::Altered);
            }
            let copy = tempfile::NamedTempFile::new_in(&folder)?;
            fs::copy(staging.path().join("jars").join(name(jar)), &copy)?;
            copy.persist(folder.join(name(jar))).map_err(|cause| cause.error)?;
        }
        Self::find(data_dir).ok_or(InstallError::Altered)
    }
}

fn name((artifact, classifier, _): Jar) -> String {
    format!("{artifact}-{VERSION}-{classifier}.jar")
}

fn is_released(folder: &Path, jar: Jar) -> bool {
    fs::read(folder.join(name(jar))).is_ok_and(|bytes| hex::encode(Sha256::digest(bytes)) == jar.2)
}

/// A project in `folder` that copies the jars into `jars`, and the arguments that build it.
fn write_project(tool: Tool, folder: &Path) -> std::io::Result<Vec<String>> {
    let arguments = if tool == Tool::Gradle {
        fs::write(folder.join("settings.gradle"), "rootProject.name = 'tools'")?;
        fs::write(folder.join("build.gradle"), gradle_text())?;
        ["-p", &folder.to_string_lossy(), "fetch"].map(String::from)
    } else {
        fs::write(folder.join("pom.xml"), pom_text())?;
        ["-f", &folder.join("pom.xml").to_string_lossy(), COPY_GOAL].map(String::from)
    };
    Ok(arguments.into())
}

fn gradle_text() -> String {
    let items = [AGENT, CLI].map(|(artifact, classifier, _)| {
        format!("'org.jacoco:{artifact}:{VERSION}:{classifier}@jar'")
    });
    format!(
        "repositories {{ mavenCentral() }}\nconfigurations {{ tools }}\ndependencies {{ tools {} }}\n\
         task fetch(type: Copy) {{ from configurations.tools; into 'jars' }}\n",
        items.join(", ")
    )
}

fn pom_text() -> String {
    let items = [AGENT, CLI].map(|(artifact, classifier, _)| {
        format!(
            "<item><groupId>org.jacoco</groupId><artifactId>{artifact}</artifactId>\
             <version>{VERSION}</version><classifier>{classifier}</classifier></item>"
        )
    });
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>burnish</groupId>\
         <artifactId>tools</artifactId><version>1</version><build><plugins><plugin>\
         <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version><configuration>\
         <outputDirectory>${{project.basedir}}/jars</outputDirectory><artifactItems>{}</artifactItems>\
         </configuration></plugin></plugins></build></project>",
        items.concat()
    )
}
