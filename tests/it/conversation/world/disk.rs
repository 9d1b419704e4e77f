//! The disk of a runner or a server, and a process of Burnish's on it.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::support::command::{burnish, data_dir};

/// Variables that an operator has set.
pub type Settings = Vec<(String, String)>;

/// It starts empty, but for the tester's tools and Maven cache, which save downloads.
pub struct Disk(TempDir);

impl Disk {
    pub fn new() -> Self {
        let disk = Self(TempDir::new().expect("a temporary folder is made"));
        fs::create_dir(disk.data()).expect("the data folder is made");
        std::os::unix::fs::symlink(data_dir().join("tools"), disk.data().join("tools"))
            .expect("the tools are linked");
        disk
    }

    /// Its standard error goes to the log.
    pub fn burnish(&self, settings: &Settings) -> Command {
        let log = File::options().create(true).append(true).open(self.0.path().join("log"));
        let mut command = burnish();
        command.stdin(Stdio::null()).stderr(log.expect("the log is opened"));
        command.env("BURNISH_CACHE_DIR", dirs::home_dir().expect("there is a home folder"));
        // What a killed process leaves behind goes with the disk.
        command.env("TMPDIR", self.0.path());
        command.env("BURNISH_DATA_DIR", self.data()).envs(settings.iter().cloned());
        command
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join("log")).unwrap_or_default())
            .into_owned()
    }

    fn data(&self) -> PathBuf {
        self.0.path().join("data")
    }
}

/// Gets SIGKILL when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _had_ended = self.0.kill().and_then(|()| self.0.wait());
    }
}
