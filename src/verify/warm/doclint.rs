//! Tells the problems that a patch adds to Javadoc from those that were there.

use super::{Trouble, Warm};
use crate::finding::Snapshot;
use crate::jvm::{DocProblem, JvmError, Linted};

impl Warm {
    /// The inner error says why doclint could not be run.
    pub(in crate::verify) fn new_doc_problem(
        &mut self,
        old: &Snapshot,
        new: &Snapshot,
    ) -> Result<Result<Option<String>, String>, Trouble> {
        let changed = new.changes_since(old);
        let paths = changed.keys().map(String::as_str).filter(|it| it.ends_with(".java"));
        let paths: Vec<&str> = paths.collect();
        let (before, after) = (self.doclint(old, &paths)?, self.doclint(new, &paths)?);
        Ok(before.and_then(|before| Ok(first_new(&before, &after?).map(sentence))))
    }

    fn doclint(
        &mut self,
        tree: &Snapshot,
        paths: &[&str],
    ) -> Result<Result<Linted, String>, Trouble> {
        if let Err(error) = self.compile(tree)? {
            return Ok(Err(error));
        }
        let present: Vec<&str> =
            paths.iter().copied().filter(|it| tree.get(it).is_some()).collect();
        match self.workbench.doclint(&present) {
            // The next compilation starts a new JVM.
            Err(JvmError::Failed(why)) => Ok(Err(why)),
            linted => Ok(linted?),
        }
    }
}

/// Each old problem excuses one that says the same of the same declaration, or of the same comment.
fn first_new<'a>(before: &Linted, after: &'a Linted) -> Option<&'a DocProblem> {
    let is_written = |it: &&DocProblem| {
        it.comment.as_ref().is_some_and(|comment| !before.comments.contains(comment))
    };
    let mut excuses: Vec<&DocProblem> = before.flaws.iter().chain(&before.gaps).collect();
    after.flaws.iter().chain(after.gaps.iter().filter(is_written)).find(|new| {
        let alike = |test: &dyn Fn(&DocProblem) -> bool| {
            excuses.iter().position(|old| old.message == new.message && test(old))
        };
        let excuse = alike(&|old| old.path == new.path && old.place == new.place)
            .or_else(|| alike(&|old| old.comment == new.comment));
        excuse.map(|position| excuses.swap_remove(position)).is_none()
    })
}

fn sentence(problem: &DocProblem) -> String {
    let DocProblem { path, line, message, .. } = problem;
    format!("Doclint reports a new problem at {path}:{line}: {}.", message.trim_end_matches('.'))
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::time::Duration;

    use super::*;
    use crate::jvm::tests::jdks::jdk;
    use crate::jvm::tests::project::{Project, default_jdk, ensure_jacoco};
    use crate::toolchain::project_code::{Door, Trust};

    const PATH: &str = "main/a/Till.java";
    const TILL: &str = "package a;
public class Till {
  /**
   * Pays & leaves.
   * @param sum what is owed
   */
  public int pay(int cents) { return cents; }

  public int change(int paid) { return paid; }
}";

    fn only_new_problems_count_on(jdk: &Path) {
        let door = Door::for_tests();
        ensure_jacoco(&door);
        let project = Project::new(jdk, &[], &[(PATH, TILL)]).module("", |it| {
            it.options.extend(["-nowarn", "-Werror", "-Xdoclint:none"].map(String::from));
        });
        let tree = |text: &str| Snapshot::from_iter([(PATH.to_owned(), text.as_bytes())]);
        let base = tree(TILL);
        let warm = Warm::open(&door, Trust::Project, &project.model, &base, Duration::from_mins(5));
        let mut warm = warm.ok().unwrap();
        let mut said = |old: &str, new: &str| {
            warm.new_doc_problem(&base, &tree(&TILL.replace(old, new))).ok().unwrap()
        };
        assert_eq!(said("@param sum", "@param cents"), Ok(None));
        assert_eq!(said("Till {", "Till {\n  private void bare(int n) {}"), Ok(None));
        assert!(said("return paid", "return owed").unwrap_err().contains("cannot find symbol"));

        let mut with_comment = |comment: &str| {
            said("  public int change", &format!("/** {comment} */ public int change")).unwrap()
        };
        let tags = "\n@param paid what was given\n@return the rest";
        assert_eq!(with_comment(&format!("Gives it back.{tags}")), None);
        assert_eq!(
            with_comment("Gives it back.\n@param paid what was given").unwrap(),
            "Doclint reports a new problem at main/a/Till.java:10: no @return."
        );
        for (summary, problem) in [
            ("Counts & gives.", "bad HTML entity"),
            ("See {@link Drawer}.", "reference not found"),
            ("In <b>coins.", "element not closed"),
            ("As <img src=\"a.png\">.", "\"alt\""),
        ] {
            let said = with_comment(&format!("{summary}{tags}")).unwrap();
            assert!(said.contains(":9: ") && said.contains(problem), "{said}");
        }
    }

    #[test]
    fn only_new_problems_count() {
        only_new_problems_count_on(&default_jdk());
    }

    #[test]
    #[ignore = "slow: run by scripts/test --full"]
    fn only_new_problems_count_on_jdk_8_and_25() {
        only_new_problems_count_on(&jdk(8));
        only_new_problems_count_on(&jdk(25));
    }
}
