//! A chat in a real pseudo-terminal, or on a pipe.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use regex::Regex;
use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::support::command::{Ran, burnish};

/// The editor switches bracketed paste on for just as long as it waits for a line.
const WAITS: &str = "\u{1b}[?2004h";
const HAS_READ: &str = "\u{1b}[?2004l";
/// Only a chat that hangs gets near it.
const PATIENCE_MS: u64 = 900_000;

pub struct Terminal {
    session: PtySession,
    /// What came before the present prompt, with its escape sequences.
    pub raw: String,
}

pub fn chat(path: &Path) -> Command {
    let mut command = burnish();
    command.arg("chat").arg(path).env("TERM", "xterm").env_remove("NO_COLOR");
    command
}

impl Terminal {
    pub fn open(command: Command) -> Self {
        let session = spawn_command(command, Some(PATIENCE_MS)).expect("the chat starts");
        let mut terminal = Self { session, raw: String::new() };
        terminal.prompt();
        terminal
    }

    /// Types a line, and waits for the next prompt.
    #[track_caller]
    pub fn say(&mut self, line: &str) -> &mut Self {
        self.start(line).prompt()
    }

    pub fn start(&mut self, line: &str) -> &mut Self {
        self.press(&format!("{line}\r"))
    }

    /// The keys must end the line.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.send(keys);
        self.session.exp_string(HAS_READ).expect("the line is read");
        self
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.session.send(keys).and_then(|_| self.session.flush()).expect("the keys are sent");
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.session.exp_string(text).expect("it is printed");
        self
    }

    #[track_caller]
    pub fn prompt(&mut self) -> &mut Self {
        self.raw = self.session.exp_string(WAITS).expect("the chat asks for a line");
        self
    }

    pub fn text(&self) -> String {
        let sequence = Regex::new("\u{1b}\\[[0-9;?]*[A-Za-z]|\r").expect("it is a pattern");
        sequence.replace_all(&self.raw, "").into_owned()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} in:\n{}", self.text());
        self
    }

    /// With Ctrl-D.
    #[track_caller]
    pub fn leave(mut self) {
        self.send("\u{4}").session.exp_eof().expect("the chat ends");
        let status = self.session.process().wait();
        assert!(matches!(status, Ok(WaitStatus::Exited(_, 0))), "{status:?}");
    }
}

pub fn piped(mut command: Command, input: &[u8]) -> Ran {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the chat starts");
    child.stdin.take().expect("it has a pipe").write_all(input).expect("the input is written");
    let output = child.wait_with_output().expect("the chat ends");
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
    Ran { code: output.status.code(), stdout, stderr }
}
