//! A JVM that calls the project's code with generated inputs, and is replaced when it is lost.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::jvm::child::{Jvm, Launch, Launcher, Silence};
use crate::jvm::{JvmError, Stand};
use crate::toolchain::project_code::{Access, Trust};

/// They follow the build's own, and so win. A generated size may ask for any amount of memory.
const ARGUMENTS: &[&str] = &["-Xmx768m", "-Djava.awt.headless=true"];
const LONGEST_REASON: usize = 300;

pub(super) struct Server {
    launcher: Launcher,
    pub stand: Stand,
    class: &'static str,
    jvm: Option<Jvm>,
}

impl Server {
    /// `class` has the static method `serve`. Its class path holds only libraries and resources.
    pub(super) fn new(launcher: Launcher, stand: Stand, class: &'static str) -> Self {
        Self { launcher, stand, class, jvm: None }
    }

    /// The reply, or a line on why none came. `limit` doesn't count the start of a JVM.
    pub(super) fn ask<Reply: DeserializeOwned>(
        &mut self,
        request: &Value,
        limit: Duration,
    ) -> Result<Result<Reply, String>, JvmError> {
        let mut jvm = match self.jvm.take() {
            Some(jvm) => jvm,
            None => self.launcher.start(self.launch())?,
        };
        jvm.send(request);
        Ok(match jvm.receive(Instant::now(), limit)? {
            Ok(reply) => {
                self.jvm = Some(jvm);
                Ok(reply)
            }
            Err(Silence::TimedOut) => Err("its JVM stopped answering".into()),
            Err(Silence::Ended(how)) => Err(self.line(&format!("its JVM ended ({how})"))),
        })
    }

    /// The next request gets a new JVM.
    pub(super) fn retire(&mut self) {
        self.jvm = None;
    }

    /// Text from the JVM, made fit to show.
    pub(super) fn line(&self, text: &str) -> String {
        self.launcher.line(text, LONGEST_REASON)
    }

    /// Likewise, with room for a piece of code.
    pub(super) fn long_line(&self, text: &str) -> String {
        self.launcher.line(text, 4 * LONGEST_REASON)
    }

    fn launch(&self) -> Launch {
        let Stand { jdk, jvm_arguments, environment, libraries, access, .. } = self.stand.clone();
        let own = ARGUMENTS.iter().map(ToString::to_string).chain(mockito_agent(&libraries));
        // A larger first heap than our limit would stop the JVM.
        let kept = jvm_arguments.into_iter().filter(|it| !it.starts_with("-Xms"));
        Launch {
            jdk,
            server: self.class,
            arguments: kept.chain(own).collect(),
            class_path: libraries,
            environment,
            access: Access {
                trust: Trust::Generated,
                working_folder: access.working_folder,
                writable: Vec::new(),
                readable: [access.readable, access.writable].concat(),
            },
        }
    }
}

/// Mockito would attach it to the running JVM, which Landlock forbids and later JDKs warn of.
fn mockito_agent(libraries: &[PathBuf]) -> Option<String> {
    let is_agent = |name: &str| name.starts_with("byte-buddy-agent");
    let jar =
        libraries.iter().find(|it| it.file_name().and_then(OsStr::to_str).is_some_and(is_agent));
    jar.and_then(|it| it.to_str())
        .filter(|it| !it.contains('='))
        .map(|it| format!("-javaagent:{it}"))
}
