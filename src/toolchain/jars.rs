//! Fetches pinned jars through Maven or Gradle, so that the user's mirror and proxy settings apply.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use sha2::{Digest, Sha256};

use super::build::{Launch, Launcher, log};
use super::jdk::Needs;
use super::process::ProcessError;
use super::project_code::Door;
use crate::config::Tool;

const COPY_GOAL: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";

/// In place of a checksum, for a jar in the project's own version, which only runs in the sandbox.
pub(crate) const UNPINNED: &str = "";

/// One version of a tool.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Release<V = &'static str> {
    pub name: &'static str,
    pub group: &'static str,
    pub version: V,
    pub jars: &'static [Jar],
}

#[derive(Debug)]
pub(crate) struct Jar {
    /// `group:artifact:version`, if it is a library that the tool needs.
    pub artifact: &'static str,
    /// Empty for the main jar.
    pub classifier: &'static str,
    /// Checked, since the project's own wrapper may be what fetches it.
    pub sha256: &'static str,
}

/// Each names the tool first.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InstallError {
    #[error("{0} could not be fetched: {1}\nCheck the network and the mirror's settings.")]
    Unfetched(&'static str, String),
    #[error("{0} is fetched through Maven or Gradle, and neither is installed.\nInstall one.")]
    NoTool(&'static str),
    #[error("The {0} that was fetched is not the released one.\nCheck the mirror.")]
    Altered(&'static str),
    #[error("{0} could not be saved: {1}.\nSet BURNISH_DATA_DIR to a writable folder.")]
    Unwritable(&'static str, io::Error),
    #[error(transparent)]
    Process(#[from] ProcessError),
}

impl<V: Display> Release<V> {
    pub(crate) fn is_in(&self, data_dir: &Path) -> bool {
        self.jars.iter().all(|jar| jar.is(&self.path(data_dir, jar)))
    }

    pub(crate) fn path(&self, data_dir: &Path, jar: &Jar) -> PathBuf {
        self.folder(data_dir).join(self.file_name(jar))
    }

    /// `project` is a launcher, a checkout and a root in it, whose wrapper may be the only tool.
    pub(crate) fn install(
        &self,
        data_dir: &Path,
        door: &Door,
        project: Option<(&Launcher, &Path, &str)>,
    ) -> Result<(), InstallError> {
        let unwritable = |cause| InstallError::Unwritable(self.name, cause);
        let folder = self.folder(data_dir);
        fs::create_dir_all(&folder).map_err(unwritable)?;
        let staging = tempfile::tempdir().map_err(unwritable)?;
        let project = project.filter(|(launcher, ..)| launcher.tool != Tool::Plain);
        // The project's own tool knows its mirror.
        let tools = project.map_or(vec![Tool::Maven, Tool::Gradle], |(it, ..)| vec![it.tool]);
        let installed = tools.into_iter().find(|tool| which::which(tool.program()).is_ok());
        let installed = installed.map(|tool| Launcher::new(tool, door.clone(), Vec::new()));
        let installed = installed.as_ref().map(|launcher| (launcher, staging.path(), ""));
        let (launcher, top, root) = installed.or(project).ok_or(InstallError::NoTool(self.name))?;
        let ended = launcher.run(&Launch {
            top,
            root,
            arguments: self.write_project(launcher.tool, staging.path()).map_err(unwritable)?,
            java_option: None,
            needs: Needs::ANY,
            limit: Duration::from_mins(15),
            writable: staging.path(),
            readable: Vec::new(),
        })?;
        if !ended.passed {
            return Err(InstallError::Unfetched(self.name, log::reason(&ended.log)));
        }
        for jar in self.jars {
            let fetched = staging.path().join("jars").join(self.file_name(jar));
            if !jar.is(&fetched) {
                return Err(InstallError::Altered(self.name));
            }
            let copy = tempfile::NamedTempFile::new_in(&folder).map_err(unwritable)?;
            fs::copy(fetched, &copy).map_err(unwritable)?;
            copy.persist(self.path(data_dir, jar)).map_err(|cause| unwritable(cause.error))?;
        }
        if self.is_in(data_dir) { Ok(()) } else { Err(InstallError::Altered(self.name)) }
    }

    fn folder(&self, data_dir: &Path) -> PathBuf {
        data_dir.join("tools").join(format!("{}-{}", self.name.to_lowercase(), self.version))
    }

    fn file_name(&self, jar: &Jar) -> String {
        let dash = if jar.classifier.is_empty() { "" } else { "-" };
        let [_, artifact, version] = self.coordinates(jar);
        format!("{artifact}-{version}{dash}{}.jar", jar.classifier)
    }

    fn coordinates(&self, jar: &Jar) -> [String; 3] {
        match jar.artifact.split(':').collect::<Vec<_>>()[..] {
            [group, artifact, version] => [group, artifact, version].map(String::from),
            _ => [self.group.into(), jar.artifact.into(), self.version.to_string()],
        }
    }

    /// A project in `folder` that copies the jars into `jars`, and the arguments that build it.
    fn write_project(&self, tool: Tool, folder: &Path) -> io::Result<Vec<String>> {
        let arguments = if tool == Tool::Gradle {
            fs::write(folder.join("settings.gradle"), "rootProject.name = 'tools'")?;
            fs::write(folder.join("build.gradle"), self.gradle_text())?;
            ["-p", &folder.to_string_lossy(), "fetch"].map(String::from)
        } else {
            fs::write(folder.join("pom.xml"), self.pom_text())?;
            ["-f", &folder.join("pom.xml").to_string_lossy(), COPY_GOAL].map(String::from)
        };
        Ok(arguments.into())
    }

    fn gradle_text(&self) -> String {
        let items = self.jars.iter().map(|jar| {
            let ([group, artifact, version], classifier) = (self.coordinates(jar), jar.classifier);
            let colon = if classifier.is_empty() { "" } else { ":" };
            format!("'{group}:{artifact}:{version}{colon}{classifier}@jar'")
        });
        format!(
            "repositories {{ mavenCentral() }}\nconfigurations {{ tools }}\ndependencies {{ tools {} }}\n\
             task fetch(type: Copy) {{ from configurations.tools; into 'jars' }}\n",
            items.collect::<Vec<_>>().join(", ")
        )
    }

    fn pom_text(&self) -> String {
        let items = self.jars.iter().map(|jar| {
            let ([group, artifact, version], classifier) = (self.coordinates(jar), jar.classifier);
            format!(
                "<item><groupId>{group}</groupId><artifactId>{artifact}</artifactId>\
                 <version>{version}</version><classifier>{classifier}</classifier></item>"
            )
        });
        format!(
            "<project><modelVersion>4.0.0</modelVersion><groupId>burnish</groupId>\
             <artifactId>tools</artifactId><version>1</version><build><plugins><plugin>\
             <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version><configuration>\
             <outputDirectory>${{project.basedir}}/jars</outputDirectory><artifactItems>{}</artifactItems>\
             </configuration></plugin></plugins></build></project>",
            items.collect::<String>()
        )
    }
}

impl Jar {
    fn is(&self, file: &Path) -> bool {
        let matches = |bytes| hex::encode(Sha256::digest(bytes)) == self.sha256;
        fs::read(file).is_ok_and(|bytes| self.sha256 == UNPINNED || matches(bytes))
    }
}
