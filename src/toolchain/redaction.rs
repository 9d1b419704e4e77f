//! Blanks the credentials that a build was given, wherever it prints them.

use std::{env, fs};

use super::sandbox::Policy;

/// Shorter values, such as `true`, would blank out ordinary words of a log.
const SHORTEST_SECRET: usize = 8;
const OPTION_VARIABLES: [&str; 4] =
    ["MAVEN_OPTS", "MAVEN_ARGS", "GRADLE_OPTS", "JAVA_TOOL_OPTIONS"];
const USERS_SETTINGS: [&str; 2] = [".m2/settings.xml", ".gradle/gradle.properties"];
const SECRET_NAMES: [&str; 4] = ["password", "passphrase", "token", "secret"];

pub(super) fn blank(text: String, policy: &Policy) -> String {
    let home = dirs::home_dir().filter(|_| policy.users_settings);
    let own = home.iter().flat_map(|home| USERS_SETTINGS.map(|file| home.join(file)));
    let files = own.chain(policy.maven_settings.clone()).flat_map(fs::read_to_string);
    let settings = files.chain(OPTION_VARIABLES.into_iter().flat_map(env::var));
    let passed = policy.variables.iter().flat_map(env::var);
    let secrets = passed.chain(settings.flat_map(|text| named_secrets(&text)));
    let secrets = secrets.filter(|secret| secret.len() >= SHORTEST_SECRET);
    without_url_credentials(&secrets.fold(text, |text, secret| text.replace(&secret, "***")))
}

/// The values in `<password>…<`, `repoToken = …` and `-Dhttp.proxyPassword=…`.
fn named_secrets(settings: &str) -> Vec<String> {
    let lower = settings.to_ascii_lowercase();
    let names = SECRET_NAMES.into_iter().flat_map(|name| lower.match_indices(name));
    let values = names.filter_map(|(at, name)| {
        let value =
            settings[at + name.len()..].trim_start_matches(' ').strip_prefix(['>', '=', ':'])?;
        value.trim_start_matches([' ', '"']).split(['<', ' ', '"', '\r', '\n']).next()
    });
    values.map(str::to_owned).collect()
}

fn without_url_credentials(text: &str) -> String {
    let parts = text.split("://").enumerate().map(|(index, part)| {
        let authority = part.split(|c: char| c == '/' || c.is_whitespace()).next().unwrap_or(part);
        match authority.rfind('@').filter(|_| index > 0) {
            Some(at) => format!("***{}", &part[at..]),
            None => part.to_owned(),
        }
    });
    parts.collect::<Vec<_>>().join("://")
}

#[cfg(test)]
mod tests {
    use super::{Policy, blank};

    #[test]
    fn blanks_the_passwords_of_settings_and_urls() {
        let settings = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(settings.path(), "<server><password>open-sesame</password></server>")
            .unwrap();
        let policy = Policy { maven_settings: Some(settings.path().into()), ..Policy::default() };
        let log = "a@b: open-sesame at https://me:p@ss@mirror.example/x@y".to_owned();
        assert_eq!(blank(log, &policy), "a@b: *** at https://***@mirror.example/x@y");
    }
}
