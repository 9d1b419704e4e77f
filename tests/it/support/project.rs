//! A small Maven project that builds in seconds, and a git repository to hold it.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::command::{Ran, burnish, ensure_tools, write};

pub const CART: &str = "src/main/java/shop/Cart.java";
pub const CART_TEST: &str = "src/test/java/shop/CartTest.java";

/// Line 8 runs in `CART_TEST`, and line 12 doesn't.
const CART_SOURCE: &str = "package shop;

import java.util.List;
import java.util.Vector;

public class Cart {
    public int total(List<Integer> prices) {
        return prices.stream().mapToInt(Integer::intValue).sum();
    }

    public int shipping() {
        return 5;
    }
}
";

/// `inside` goes in `<project>`, and `plugins` in `<plugins>`.
pub fn pom(name: &str, inside: &str, plugins: &str) -> String {
    format!(
        "<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>{name}</artifactId><version>1</version>
  {inside}
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
    <version>5.14.5</version><scope>test</scope>
  </dependency></dependencies>
  <build>
    <pluginManagement><plugins>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.0</version></plugin>
      <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.3</version></plugin>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
      <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
    </plugins></pluginManagement>
    <plugins>{plugins}</plugins>
  </build>
</project>
"
    )
}

/// A class in `shop` whose only flaw is an unused import of `java.util.<unused>`.
pub fn untidy(class: &str, unused: &str) -> String {
    format!("package shop;\n\nimport java.util.{unused};\n\npublic class {class} {{\n}}\n")
}

/// A class in `shop` with one test, made of `statements`.
pub fn test_class(class: &str, statements: &str) -> String {
    format!(
        "package shop;

class {class} {{
    @org.junit.jupiter.api.Test
    void works() throws Exception {{
        {statements}
    }}
}}
"
    )
}

pub fn assertion(condition: &str) -> String {
    format!("org.junit.jupiter.api.Assertions.assertTrue({condition});")
}

pub struct Project {
    folder: TempDir,
}

impl Project {
    /// `Cart`, which has one unused import, and its test. `files` come on top.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::empty();
        let adds_up = assertion("new Cart().total(java.util.List.of(1, 2)) == 3");
        write(project.path(), "pom.xml", pom("shop", "", ""));
        write(project.path(), CART, CART_SOURCE);
        write(project.path(), CART_TEST, test_class("CartTest", &adds_up));
        project.commit(files);
        project
    }

    /// `examples/orders`, with `files` on top.
    pub fn example(files: &[(&str, &str)]) -> Self {
        let (example, project) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/orders"), Self::empty());
        for file in ignore::Walk::new(&example).flatten().filter(|it| it.path().is_file()) {
            let path = file.path().strip_prefix(&example).expect("it is in the example");
            write(
                project.path(),
                &path.to_string_lossy(),
                std::fs::read(file.path()).expect("it is read"),
            );
        }
        project.commit(files);
        project
    }

    pub fn empty() -> Self {
        ensure_tools();
        let folder = tempfile::Builder::new().prefix("a project ").tempdir();
        let project = Self { folder: folder.expect("a temporary folder is made") };
        project.git(&["init", "--initial-branch=main"]);
        project
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn commit(&self, files: &[(&str, &str)]) {
        for (path, text) in files {
            write(self.path(), path, text);
        }
        self.git(&["add", "--all"]);
        self.git(&["commit", "--message=Change the shop"]);
    }

    /// What git prints, trimmed.
    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.current_dir(self.path()).env("GIT_CONFIG_GLOBAL", "/dev/null");
        git.args(["-c", "user.name=Maintainer", "-c", "user.email=maintainer@example.invalid"]);
        Ran::of(git.args(arguments)).exits(0).stdout.trim().to_owned()
    }

    /// `burnish run` with the stage that needs no scanner.
    pub fn command(&self) -> Command {
        let mut command = burnish();
        command.arg("run").arg(self.path()).args(["--stages=clean-imports", "--json"]);
        command
    }

    pub fn run(&self, flags: &[&str]) -> Ran {
        Ran::of(self.command().args(flags))
    }

    /// The files in which `burnish/refactor` differs from `main`.
    pub fn refactored_files(&self) -> Vec<String> {
        let names = self.git(&["diff", "--name-only", "main...burnish/refactor"]);
        names.lines().map(str::to_owned).collect()
    }
}

/// The findings of a run's document that have `status`.
pub fn with_status<'a>(document: &'a Value, status: &str) -> Vec<&'a Value> {
    let findings = document["findings"].as_array().expect("findings are a list");
    findings.iter().filter(|finding| finding["status"] == status).collect()
}

/// The `reason` of the only finding that has `status`.
#[track_caller]
pub fn only_reason<'a>(document: &'a Value, status: &str) -> &'a str {
    let [finding] = with_status(document, status)[..] else {
        panic!("not one {status}: {document:#}")
    };
    finding["reason"].as_str().expect("it has a reason")
}

/// Fails even `mvn test` unless every file is formatted.
pub const SPRING_FORMAT: &str = "<plugin><groupId>io.spring.javaformat</groupId>
    <artifactId>spring-javaformat-maven-plugin</artifactId><version>0.0.47</version>
    <executions><execution><phase>validate</phase><goals><goal>validate</goal></goals></execution>
    </executions></plugin>";
