//! The user's Semgrep rules, made fit to run in one launch with ours.

use serde_json::{Map, Value, json};

use super::claim::{self, Claim, Start, Weight};
use crate::config::{Globs, Paths};
use crate::toolchain::semgrep::Match;

/// Starts the id that Semgrep sees. The user's own ends it, so `nosemgrep: ID` still works.
const PREFIX: &str = "user.";

/// Rules for other languages are passed over.
const LANGUAGES: [&str; 4] = ["java", "generic", "regex", "none"];

/// Semgrep sees numbered copies, so `paths` is applied here. The others would go unused.
const DROPPED: [&str; 4] = ["paths", "fix", "fix-regex", "validators"];

#[derive(Default)]
pub(super) struct UserRules {
    /// Each file's path, and what Semgrep gets in its place.
    pub files: Vec<(String, String)>,
    rules: Vec<(Claim, Paths)>,
}

impl UserRules {
    pub(super) fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let mut options = serde_saphyr::Options::default();
        options.strict_booleans = true;
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let document: Value =
            serde_saphyr::from_str_with_options(&text, options).map_err(|cause| {
                faulty(path, cause.to_string().lines().next().unwrap_or("it is not YAML"))
            })?;
        let listed = document["rules"].as_array();
        let mut kept = Vec::new();
        for rule in listed.ok_or_else(|| faulty(path, "it has no list of `rules`"))? {
            kept.extend(self.adopt(rule).map_err(|problem| faulty(path, &problem))?);
        }
        if !kept.is_empty() {
            self.files.push((path.to_owned(), json!({ "rules": kept }).to_string()));
        }
        Ok(())
    }

    fn adopt(&mut self, rule: &Value) -> Result<Option<Map<String, Value>>, String> {
        let (Some(id), Some(fields)) = (rule["id"].as_str(), rule.as_object()) else {
            return Err("a rule has no `id`".to_owned());
        };
        if !matches!(rule["mode"].as_str(), None | Some("search" | "taint")) {
            // Other modes may fetch further rules.
            return Err(format!("`{id}` has a `mode` other than `search` or `taint`"));
        }
        let languages: Vec<String> =
            claim::texts(&rule["languages"]).map(str::to_lowercase).collect();
        if languages.is_empty() {
            return Err(format!("`{id}` has no `languages`"));
        }
        let Some(language) = LANGUAGES.iter().find(|it| languages.iter().any(|own| own == *it))
        else {
            return Ok(None);
        };
        let metadata = &rule["metadata"];
        let level = rule["severity"].as_str().unwrap_or_default();
        let weight =
            Weight { level, score: None, tags: claim::texts(&metadata["category"]).collect() };
        let claim = Claim::new("semgrep", id, claim::cwes_in(&metadata["cwe"]).collect(), &weight);
        let paths = &rule["paths"];
        let paths =
            Paths { include: globs(&paths["include"])?, exclude: globs(&paths["exclude"])? };

        let mut fields = fields.clone();
        fields.retain(|key, _| !DROPPED.contains(&key.as_str()));
        fields.insert("id".into(), format!("{PREFIX}{}.{id}", self.rules.len()).into());
        fields.insert("languages".into(), json!([language]));
        self.rules.push((Claim { is_repeatable: true, ..claim }, paths));
        Ok(Some(fields))
    }

    pub(super) fn claims(&self, path: &str, matches: &[Match]) -> Vec<Claim> {
        let claims = matches.iter().filter_map(|found| {
            let number = found.rule_id.strip_prefix(PREFIX)?.split('.').next()?;
            let (claim, paths) = self.rules.get(number.parse::<usize>().ok()?)?;
            let (at, message) = (Start::Offset(found.range.start), claim::plain(&found.message));
            paths.allow(path).then(|| Claim { at, message, ..claim.clone() })
        });
        claims.collect()
    }
}

pub(super) fn faulty(path: &str, problem: &str) -> String {
    format!(
        "Your Semgrep rules did not run, because {path} is faulty: {}.\n\
         Mend it, or take it out of `scan.semgrep_rules`.",
        claim::plain(problem).trim_end_matches('.')
    )
}

/// As Semgrep reads them: at any depth, unless one starts with a slash.
fn globs(patterns: &Value) -> Result<Globs, String> {
    let anywhere =
        |it: &str| it.strip_prefix('/').map_or_else(|| format!("**/{it}"), str::to_owned);
    claim::texts(patterns).map(anywhere).collect::<Vec<_>>().try_into()
}

#[cfg(test)]
mod tests {
    use super::UserRules;
    use crate::finding::Severity;
    use crate::toolchain::semgrep::Match;

    const RULES: &str = "rules:
  - {id: for-python, languages: [python], severity: INFO, message: m, pattern: f()}
  - id: sql-injection
    languages: [kotlin, Java]
    severity: ERROR
    message: no
    pattern: y
    metadata: {cwe: ['CWE-917: Expressions']}
    paths: {include: ['*Dao.java'], exclude: [legacy]}
";

    #[test]
    fn a_rule_keeps_its_meaning_and_cannot_pass_for_ours() {
        let mut rules = UserRules::default();
        rules.add("rules.yml", RULES.as_bytes()).unwrap();
        let given: serde_json::Value = serde_json::from_str(&rules.files[0].1).unwrap();
        let [rule] = &given["rules"].as_array().unwrap()[..] else { panic!("{given}") };
        assert_eq!([&rule["id"], &rule["pattern"]], ["user.0.sql-injection", "y"]);
        assert!(crate::scan::catalogue::named("user").is_none());

        let matches = ["user.0.sql-injection", "sql-injection"].map(|id| Match {
            rule_id: id.into(),
            range: 0..1,
            message: "m".into(),
        });
        let [claim] = &rules.claims("src/UserDao.java", &matches)[..] else { panic!() };
        assert_eq!(claim.rule, "semgrep/sql-injection");
        assert_eq!((&claim.cwes[..], claim.severity), (&[917][..], Severity::High));
        assert!(rules.claims("src/User.java", &matches).is_empty());
        assert!(rules.claims("src/legacy/UserDao.java", &matches).is_empty());
    }

    #[test]
    fn a_faulty_file_is_named() {
        for (text, problem) in [
            ("rules: [", ""),
            ("a: 1", "it has no list of `rules`"),
            ("rules: [{}]", "a rule has no `id`"),
            ("rules: [{id: a}]", "'a' has no 'languages'"),
            ("rules: [{id: a, mode: join}]", "'a' has a 'mode' other than"),
        ] {
            let said = UserRules::default().add("bad.yml", text.as_bytes()).unwrap_err();
            assert!(
                said.contains(&format!("bad.yml is faulty: {}", problem.replace('`', "'"))),
                "{said}"
            );
        }
    }
}
