//! What the chat prints. Only this file adds escape sequences, and only around harmless text.

use std::env;
use std::io::{IsTerminal, stdout};

use super::markdown;
use crate::cli::{Failure, output};
use crate::telemetry::text::printable;

#[derive(Debug, Clone, Copy)]
pub(super) struct Screen {
    pub has_colour: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Ink {
    Bold = 1,
    Faint = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Cyan = 36,
}

impl Screen {
    pub(super) fn open() -> Self {
        let is_unwanted = env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty())
            || env::var_os("TERM").is_some_and(|it| it == "dumb");
        Self { has_colour: stdout().is_terminal() && !is_unwanted }
    }

    pub(super) fn paint(self, ink: Ink, text: &str) -> String {
        let text = printable(text);
        if self.has_colour && !text.is_empty() {
            format!("\u{1b}[{}m{text}\u{1b}[0m", ink as u8)
        } else {
            text
        }
    }

    pub(super) fn say(self, markdown: &str) -> Result<(), Failure> {
        print(&markdown::rendered(self, markdown))
    }

    pub(super) fn line(self, ink: Ink, text: &str) -> Result<(), Failure> {
        print(&self.paint(ink, text))
    }

    pub(super) fn diff(self, lines: &[&str]) -> Result<(), Failure> {
        let painted = lines.iter().map(|line| match line.as_bytes() {
            _ if ["--- a/", "--- \"a/", "+++ b/", "+++ \"b/"]
                .iter()
                .any(|it| line.starts_with(it)) =>
            {
                self.paint(Ink::Bold, line)
            }
            [b'@', ..] => self.paint(Ink::Cyan, line),
            [b'-', ..] => self.paint(Ink::Red, line),
            [b'+', ..] => self.paint(Ink::Green, line),
            _ => printable(line),
        });
        print(&painted.collect::<Vec<_>>().join("\n"))
    }
}

fn print(painted: &str) -> Result<(), Failure> {
    output::bytes(format!("{painted}\n").as_bytes())
}
