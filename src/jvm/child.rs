//! One of the worker's JVMs, and the lines of JSON to and from it.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use rustix::process::{Pid, Signal, kill_process_group};
use serde::de::DeserializeOwned;

use super::JvmError;
use super::program::{self, Program};
use crate::telemetry::interrupt;
use crate::telemetry::text::{excerpt, printable};
use crate::toolchain::process::ProcessError;
use crate::toolchain::project_code::{Access, Door, Trust};

/// Moves our pipes to descriptors 3 and 4, where neither a test nor its children meet them.
const REROUTE: &str = r#"exec env "$@" 3<&0 4>&1 </dev/null >&2"#;
const START_LIMIT: Duration = Duration::from_mins(2);
/// How soon Ctrl-C is noticed. A reply is noticed at once.
const PATIENCE: Duration = Duration::from_millis(100);
const LAST_WORDS_LIMIT: Duration = Duration::from_secs(2);
const LONGEST_REPLY: u64 = 1 << 30;
const KEPT_OUTPUT: usize = 4096;

#[derive(Clone)]
pub(super) struct Launcher {
    pub door: Door,
    pub trust: Trust,
    program: Program,
}

pub(super) struct Launch {
    pub jdk: PathBuf,
    pub server: &'static str,
    pub arguments: Vec<String>,
    pub class_path: Vec<PathBuf>,
    pub environment: BTreeMap<String, String>,
    pub access: Access,
}

pub(super) struct Jvm {
    child: Child,
    replies: Receiver<Vec<u8>>,
    /// The end of its standard streams, once they close.
    last_words: Receiver<Vec<u8>>,
}

/// Why no reply came.
pub(super) enum Silence {
    TimedOut,
    /// How, such as "exit status: 3".
    Ended(String),
}

impl Launcher {
    pub(super) fn new(data_dir: &Path, door: &Door, trust: Trust) -> Result<Self, JvmError> {
        Ok(Self { door: door.clone(), trust, program: Program::find(data_dir)? })
    }

    pub(super) fn start(&self, mut launch: Launch) -> Result<Jvm, JvmError> {
        let jdk = program::whole_jdk(&launch.jdk);
        let classes = self.program.compiled_for(&self.door, &jdk)?;
        launch.access.readable.extend([jdk.clone(), classes.clone(), self.program.jacoco.clone()]);
        launch.class_path.push(classes.join("boot"));

        let mut command = self.door.command("sh", &launch.access)?;
        command.args(["-c", REROUTE, "sh", "--"]);
        command.args(launch.environment.iter().map(|(name, value)| format!("{name}={value}")));
        // The optimising compiler would cost more than the short runs here can win back.
        command.arg(jdk.join("bin/java")).arg("-XX:TieredStopAtLevel=1").args(&launch.arguments);
        if !chooses_collector(&launch) {
            command.arg("-XX:+UseSerialGC");
        }
        command.arg("-classpath").arg(join(launch.class_path)).arg("burnish.boot.Boot");
        command.arg(classes.join("hidden")).arg(&self.program.jacoco).arg(launch.server);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let unstartable = |cause| ProcessError::Unstartable { program: "java".into(), cause };
        let mut jvm = Jvm::around(command.process_group(0).spawn().map_err(unstartable)?);
        match jvm.receive::<String>(Instant::now(), START_LIMIT)? {
            Ok(_ready) => Ok(jvm),
            Err(Silence::TimedOut) => Err(JvmError::Failed("it didn't start in time".into())),
            Err(Silence::Ended(how)) => {
                Err(JvmError::Failed(self.line(&format!("it didn't start ({how})"), 400)))
            }
        }
    }

    /// Text from a JVM, made fit to show.
    pub(super) fn line(&self, text: &str, limit: usize) -> String {
        let text = self.door.redact(text.to_owned());
        excerpt(&printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")), limit)
    }
}

impl Jvm {
    fn around(mut child: Child) -> Self {
        let (reply, replies) = mpsc::sync_channel(64);
        let (say, last_words) = mpsc::channel();
        if let Some(pipe) = child.stdout.take() {
            let mut pipe = BufReader::new(pipe);
            thread::spawn(move || {
                loop {
                    let mut line = Vec::new();
                    let read = pipe.by_ref().take(LONGEST_REPLY).read_until(b'\n', &mut line);
                    if read.is_err() || !line.ends_with(b"\n") || reply.send(line).is_err() {
                        return;
                    }
                }
            });
        }
        if let Some(mut pipe) = child.stderr.take() {
            thread::spawn(move || {
                let (mut kept, mut chunk) = (VecDeque::new(), vec![0; 1 << 16]);
                while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                    kept.extend(&chunk[length.saturating_sub(KEPT_OUTPUT)..length]);
                    kept.drain(..kept.len().saturating_sub(KEPT_OUTPUT));
                }
                let _nobody_asks = say.send(kept.into());
            });
        }
        Self { child, replies, last_words }
    }

    /// If the JVM is gone, the next `receive` says so.
    pub(super) fn send(&mut self, request: &serde_json::Value) {
        if let Some(pipe) = &mut self.child.stdin {
            let _gone = pipe.write_all(format!("{request}\n").as_bytes());
        }
    }

    /// After an error or a silence, the JVM is of no more use.
    pub(super) fn receive<Reply: DeserializeOwned>(
        &mut self,
        since: Instant,
        limit: Duration,
    ) -> Result<Result<Reply, Silence>, ProcessError> {
        loop {
            interrupt::check()?;
            let Some(left) = limit.checked_sub(since.elapsed()) else {
                return Ok(Err(Silence::TimedOut));
            };
            match self.replies.recv_timeout(left.min(PATIENCE)) {
                Ok(line) => {
                    let garbled =
                        |cause| Silence::Ended(format!("its answer can't be read: {cause}"));
                    return Ok(serde_json::from_slice(&line).map_err(garbled));
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(Err(self.how_it_ended())),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn how_it_ended(&mut self) -> Silence {
        let said = self.last_words.recv_timeout(LAST_WORDS_LIMIT).unwrap_or_default();
        // The pipes close a moment before the status is known.
        let started = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && started.elapsed() < LAST_WORDS_LIMIT {
            thread::sleep(Duration::from_millis(1));
        }
        let status = self.child.try_wait().ok().flatten().map(|status| status.to_string());
        let parts = [status.unwrap_or_default(), gist(&String::from_utf8_lossy(&said))];
        Silence::Ended(parts.join(", ").trim_matches([',', ' ']).to_owned())
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        let _already_gone = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _reaped = self.child.wait();
    }
}

/// A JVM refuses to start with two.
fn chooses_collector(launch: &Launch) -> bool {
    let inherited = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"].map(env::var);
    let own = launch.arguments.iter().chain(launch.environment.values());
    let mut options = own.chain(inherited.iter().flatten());
    options.any(|it| it.contains("GC") || it.starts_with('@') || it.contains("-XX:Flags"))
}

pub(super) fn join(paths: impl IntoIterator<Item = PathBuf>) -> OsString {
    paths.into_iter().map(PathBuf::into_os_string).collect::<Vec<_>>().join(":".as_ref())
}

/// The first lines of a Java program's complaint, without its stack trace.
pub(super) fn gist(output: &str) -> String {
    let says = |line: &&str| !line.contains("Picked up ") && !line.starts_with('\t');
    output.lines().filter(says).take(4).collect::<Vec<_>>().join(" ")
}
