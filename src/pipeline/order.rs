//! What `/refactor` and its kin ask for: tells the stages in their words from the paths.

use std::collections::BTreeSet;
use std::path::Path;

use super::configure;
use crate::config::{Config, Overrides, did_you_mean};
use crate::finding::Stage;
use crate::review::command::{Request, RunKind};

pub(crate) struct Order {
    pub config: Config,
    pub overrides: Overrides,
    /// `None` if no path was named.
    pub files: Option<BTreeSet<String>>,
}

impl Order {
    /// The error is for the person who asked, in plain text.
    pub(crate) fn read(
        request: &Request,
        config_file: Option<&[u8]>,
        overrides: &Overrides,
        all_paths: &[String],
    ) -> Result<Self, String> {
        let with = |stages: Vec<String>| Overrides {
            stages: Some(stages).filter(|it| !it.is_empty()).or(overrides.stages.clone()),
            ..overrides.clone()
        };
        let (mut stages, mut files) = (Vec::new(), None::<BTreeSet<String>>);
        configure(config_file, overrides).map_err(|cause| cause.to_string())?;
        for name in &request.names {
            if request.kind == RunKind::Refactor
                && configure(config_file, &with(vec![name.clone()])).is_ok()
            {
                stages.push(name.clone());
                continue;
            }
            let mut named =
                all_paths.iter().filter(|it| it.ends_with(".java") && is_at(it, name)).peekable();
            named.peek().ok_or_else(|| unknown(request.kind, name))?;
            files.get_or_insert_default().extend(named.cloned());
        }
        let overrides = with(match request.kind {
            RunKind::Coverage => vec![Stage::Coverage.name().to_owned()],
            RunKind::Audit => vec![Stage::Scan.name().to_owned()],
            RunKind::Refactor | RunKind::Analyze => stages,
        });
        let config = configure(config_file, &overrides).map_err(|cause| cause.to_string())?;
        Ok(Self { config, overrides, files })
    }

    /// The words of a sentence that name files, for a request in plain words.
    pub(crate) fn paths_among(sentence: &str, all_paths: &[String]) -> Vec<String> {
        let words = sentence.split(|c: char| c.is_whitespace() || "`,;?!()\"'".contains(c));
        let words = words.map(|it| it.trim_start_matches('@').trim_end_matches(['.', ':']));
        let is_about_folders =
            words.clone().any(|it| ["package", "module", "folder", "directory"].contains(&it));
        let is_a_name = |word: &&str| {
            is_about_folders || word.contains(['/', '.']) || word.starts_with(char::is_uppercase)
        };
        let has_files =
            |word: &&str| all_paths.iter().any(|it| it.ends_with(".java") && is_at(it, word));
        words.filter(is_a_name).filter(has_files).map(str::to_owned).collect()
    }
}

/// `name` is a folder, the end of a path, or a class.
fn is_at(path: &str, name: &str) -> bool {
    let name = name.trim_start_matches(['@', '/']).trim_start_matches("./").trim_end_matches("/**");
    let path = Path::new(path);
    name == "."
        || !name.is_empty()
            && (path.ancestors().any(|it| it.ends_with(name))
                || path.file_stem().is_some_and(|it| it == name))
}

fn unknown(kind: RunKind, name: &str) -> String {
    let stages: Vec<&str> = Stage::all().iter().map(|stage| stage.name()).collect();
    match kind == RunKind::Refactor && !name.contains(['/', '.']) {
        true => format!(
            "`{name}` is no stage, and no path with Java files. {}",
            did_you_mean(name, &stages)
        ),
        false => format!("No Java file is at `{name}`. Name a file, a folder or a class."),
    }
}

#[cfg(test)]
mod tests {
    use super::{Order, Request, RunKind, Stage};

    fn read(kind: RunKind, words: &str) -> Result<Order, String> {
        let words: Vec<String> = words.split(' ').map(str::to_owned).collect();
        let paths = ["core/src/A.java", "web/src/B.java", "docs/x.md"].map(String::from);
        Order::read(&Request::of(kind, &words), None, &Default::default(), &paths)
    }

    #[test]
    fn stages_and_paths_come_in_any_order() {
        let order = read(RunKind::Refactor, "core/ simplify --suggest B").unwrap();
        assert_eq!(order.config.stages, [Stage::Simplify]);
        assert_eq!(order.files.unwrap().len(), 2);
        assert_eq!(read(RunKind::Audit, "web").unwrap().config.stages, [Stage::Scan]);
    }

    #[test]
    fn a_sentence_names_classes_and_folders() {
        let paths = ["src/payment/Card.java".to_owned()];
        assert_eq!(Order::paths_among("audit the payment package.", &paths), ["payment"]);
        assert_eq!(Order::paths_among("Is payment safe in `Card`?", &paths), ["Card"]);
    }

    #[test]
    fn a_name_that_is_neither_starts_nothing() {
        assert!(read(RunKind::Refactor, "simplfy").err().unwrap().contains("mean `simplify`"));
        assert!(read(RunKind::Coverage, "docs/").err().unwrap().contains("No Java file"));
    }
}
