//! `burnish ask`, and through it the door for models. A scripted model tests our logic alone.

mod calls;
mod real;
mod repair;
mod secrets;
mod tools;

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::command::{Ran, burnish, write};
use crate::support::model::ModelServer;

const CART: &str = "package shop;

public class Cart {
    private final Prices prices = new Prices();

    public int total(int net) {
        if (net > 0) {
            return net + prices.tax(net);
        }
        return 0;
    }

    public boolean isFree(int net) {
        return total(net) == 0;
    }
}
";

const PRICES: &str = "package shop;

public class Prices {
    /** Rounds down. */
    public int tax(int net) {
        return net / 5;
    }

    public int discount() {
        return 3;
    }
}
";

/// A small project with a data folder of its own, so that no test finds another's answers.
struct Shop {
    project: TempDir,
    data: TempDir,
}

impl Shop {
    fn new() -> Self {
        let [project, data] = [(); 2].map(|()| tempfile::tempdir().expect("a folder is made"));
        Self { project, data }.with("src/shop/Cart.java", CART).with("src/shop/Prices.java", PRICES)
    }

    fn with(self, path: &str, text: &str) -> Self {
        write(self.project.path(), path, text);
        self
    }

    fn root(&self) -> &Path {
        self.project.path()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = burnish();
        command.arg("ask").args(arguments).current_dir(self.root());
        command.env("BURNISH_DATA_DIR", self.data.path());
        command
    }

    fn ask(&self, server: &ModelServer, arguments: &[&str]) -> Ran {
        self.ask_with(server, &[], arguments)
    }

    fn ask_with(
        &self,
        server: &ModelServer,
        variables: &[(&str, &str)],
        arguments: &[&str],
    ) -> Ran {
        let mut command = self.command(arguments);
        server.configure(&mut command);
        Ran::of(command.envs(variables.iter().copied()))
    }

    /// Every file in the data folder, as one text.
    fn stored(&self) -> String {
        let files =
            ignore::WalkBuilder::new(self.data.path()).standard_filters(false).build().flatten();
        let bytes = files.flat_map(|entry| std::fs::read(entry.path()));
        bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect()
    }
}

fn fenced(code: &str) -> String {
    format!("```java\n{code}\n```")
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// So many short words, with no passage that repeats.
fn talk(words: usize) -> String {
    (0..words).map(|it: usize| ["word ", "text "][it.count_ones() as usize % 2]).collect()
}
