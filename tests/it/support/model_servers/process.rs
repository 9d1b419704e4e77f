//! A server's process, from a free port to its end.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

/// Kills its own process group, Ollama's runners included, once the server ends or standard input
/// closes. The latter also happens when the tests are killed and nothing is dropped.
const GUARD: &str = r#"("$@"; kill -s KILL 0) & read -r _; kill -s KILL 0"#;
const START_TIME: Duration = Duration::from_mins(3);

pub(super) struct Process {
    pub port: u16,
    guard: Mutex<Child>,
    home: TempDir,
}

impl Process {
    /// Returns when `ready_route` answers. Another test may take the port first, so it tries thrice.
    pub(super) fn start(
        name: &str,
        ready_route: &str,
        configure: impl Fn(&mut Command, u16),
    ) -> Self {
        let mut log = String::new();
        for _ in 0..3 {
            let process = Self::spawn(name, &configure);
            if process.becomes_ready(ready_route) {
                return process;
            }
            log = fs::read_to_string(process.home.path().join("log")).unwrap_or_default();
        }
        panic!("{name} did not start:\n{log}");
    }

    pub(super) fn kill(&self) {
        // Waiting closes the guard's standard input.
        let _ended = self.guard.lock().unwrap_or_else(PoisonError::into_inner).wait();
    }

    fn spawn(name: &str, configure: impl Fn(&mut Command, u16)) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").and_then(|it| it.local_addr());
        let port = address.expect("a port is free").port();
        let home = tempfile::tempdir().expect("a temporary folder is made");
        let log = fs::File::create(home.path().join("log")).expect("the log is made");
        let mut command = Command::new("sh");
        command
            .args(["-c", GUARD, "sh"])
            .arg(program(name))
            .process_group(0)
            .env_clear()
            .envs(["PATH", "LD_LIBRARY_PATH"].iter().filter_map(|it| Some((it, env::var_os(it)?))))
            .env("HOME", home.path())
            .env("TMPDIR", home.path())
            .env("OMP_NUM_THREADS", "1")
            .env("OPENBLAS_NUM_THREADS", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log);
        configure(&mut command, port);
        Self { port, guard: Mutex::new(command.spawn().expect("sh starts")), home }
    }

    fn becomes_ready(&self, route: &str) -> bool {
        let deadline = Instant::now() + START_TIME;
        let is_running =
            || matches!(self.guard.lock().expect("nothing panicked").try_wait(), Ok(None));
        while is_running() && Instant::now() < deadline {
            if self.answers(route).unwrap_or(false) {
                return true;
            }
            thread::sleep(Duration::from_millis(50));
        }
        false
    }

    fn answers(&self, route: &str) -> std::io::Result<bool> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port))?;
        stream.set_read_timeout(Some(Duration::from_secs(10)))?;
        stream.write_all(format!("GET {route} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n").as_bytes())?;
        let mut start = [0; "HTTP/1.1 200".len()];
        stream.read_exact(&mut start)?;
        Ok(start.ends_with(b" 200"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// From `PATH`, or else from where `scripts/test` installs it.
pub(super) fn program(name: &str) -> PathBuf {
    let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tools");
    let installed = || which::which(tools.join(name).join("bin").join(name));
    which::which(name).or_else(|_| installed()).unwrap_or_else(|_| {
        panic!("{name} is missing. Put it on PATH, or run scripts/test, which installs it.")
    })
}
