//! Fetches JaCoCo through Maven, so that the user's mirror and proxy settings apply.

use std::fs;
use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::{Jacoco, VERSION};
use crate::toolchain::maven::{Launch, Maven, log};
use crate::toolchain::process::ProcessError;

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
    #[error("JaCoCo could not be fetched: {0}\nCheck the network and Maven's settings.xml.")]
    Unfetched(String),
    #[error("The JaCoCo that Maven fetched is not the released one.\nCheck Maven's mirror.")]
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

    /// `project` is a checkout and a pom's folder in it, whose wrapper may be the only Maven.
    pub(crate) fn install(
        data_dir: &Path,
        maven: &Maven,
        project: Option<(&Path, &str)>,
    ) -> Result<Self, InstallError> {
        let folder = data_dir.join("tools").join(format!("jacoco-{VERSION}"));
        fs::create_dir_all(&folder)?;
        let staging = tempfile::tempdir_in(&folder)?;
        let pom = staging.path().join("pom.xml");
        fs::write(&pom, pom_text())?;
        let (top, root) = project.unwrap_or((staging.path(), ""));
        let arguments = vec!["-f".to_owned(), pom.display().to_string(), COPY_GOAL.to_owned()];
        let limit = Duration::from_mins(15);
        let ended = maven.run(&Launch { top, root, arguments, java_option: None, limit })?;
        if !ended.passed {
            return Err(InstallError::Unfetched(log::reason(&ended.log)));
        }
        for jar in [AGENT, CLI] {
            fs::rename(staging.path().join(name(jar)), folder.join(name(jar)))?;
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
         <outputDirectory>${{project.basedir}}</outputDirectory><artifactItems>{}</artifactItems>\
         </configuration></plugin></plugins></build></project>",
        items.concat()
    )
}
