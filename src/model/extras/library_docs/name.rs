//! The only thing that a documentation server learns of a project.

use std::collections::BTreeSet;

const MOST_WORDS: usize = 3;
const LONGEST_WORD: usize = 24;
/// What stands before an organisation's name in a package, besides a country's two letters.
const DOMAINS: &[&str] = &[
    "com",
    "org",
    "net",
    "edu",
    "gov",
    "dev",
    "app",
    "biz",
    "info",
    "tech",
    "cloud",
    "xyz",
    "top",
    "pro",
    "github",
    "gitlab",
    "gitee",
    "bitbucket",
    "sourceforge",
    "googlecode",
    "codehaus",
];
/// Where a library's name has ended and its own layout begins.
const LAYOUT: &[&str] = &[
    "annotation",
    "annotations",
    "api",
    "core",
    "exception",
    "exceptions",
    "extern",
    "impl",
    "internal",
    "model",
    "spi",
    "util",
    "utils",
];

/// Up to three lower-case words from the start of another organisation's package.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LibraryName(String);

/// The organisations in the project's own packages.
#[derive(Default)]
pub(super) struct Owners {
    names: BTreeSet<String>,
    /// First segments such as `app` or `hr`, which may be a domain or the company's own word.
    roots: BTreeSet<String>,
}

impl Owners {
    pub(super) fn of<'a>(packages: impl Iterator<Item = &'a str>) -> Self {
        let mut owners = Self::default();
        for package in packages.filter(|package| !package.is_empty()).map(str::to_lowercase) {
            let root = package.split('.').next().unwrap_or_default();
            let is_shared = matches!(root, "com" | "org" | "net" | "io");
            // In `com.hp.print`, the two letters are the organisation and not a country.
            let initials = package.split('.').nth(1).filter(|it| is_shared && it.len() == 2);
            let name = initials.or(package.split('.').find(|segment| !is_domain(segment)));
            owners.names.insert(name.unwrap_or(root).to_owned());
            if !is_shared {
                owners.roots.insert(root.to_owned());
            }
        }
        owners
    }

    /// Under any domain: `com.acme` also owns `io.acme`, `acme` and `org.acmelabs`.
    fn may_own(&self, package: &str) -> bool {
        let is_ours = |segment: &str| {
            let owns =
                |name: &String| segment == name || (name.len() > 3 && segment.contains(name));
            self.names.iter().any(owns)
        };
        let package = package.to_lowercase();
        // A project without packages doesn't tell whose it is.
        self.names.is_empty()
            || package.split('.').next().is_some_and(|root| self.roots.contains(root))
            || package.split('.').any(is_ours)
    }
}

impl LibraryName {
    /// `None` for what may be the project's or its company's own, or is no package.
    pub(super) fn of(package: &str, owners: &Owners) -> Option<Self> {
        if owners.may_own(package) {
            return None;
        }
        let segments = package.split('.').skip_while(|segment| is_domain(segment));
        let words = segments.take_while(|word| is_word(word) && !LAYOUT.contains(word));
        let words = match words.take(MOST_WORDS).collect::<Vec<_>>().as_slice() {
            [] | ["java" | "jdk" | "sun", ..] => return None,
            // The two widely used libraries whose packages don't say what people call them.
            ["google", "common", ..] => vec!["google", "guava"],
            ["springframework", rest @ ..] => [&["spring"], rest].concat(),
            words => words.to_vec(),
        };
        Some(Self(words.join(" ")))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

fn is_domain(segment: &str) -> bool {
    segment.len() == 2 || DOMAINS.contains(&segment)
}

fn is_word(segment: &str) -> bool {
    segment.len() <= LONGEST_WORD
        && segment.starts_with(|c: char| c.is_ascii_lowercase())
        && segment.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::{LibraryName, Owners};

    fn name(package: &str, own: &str) -> Option<String> {
        LibraryName::of(package, &Owners::of([own].into_iter())).map(|name| name.0)
    }

    #[test]
    fn a_name_is_the_start_of_a_package() {
        for (package, expected) in [
            ("org.springframework.data.jpa.repository", "spring data jpa"),
            ("org.apache.commons.lang3.tuple", "apache commons lang3"),
            ("org.junit.jupiter.api", "junit jupiter"),
            ("com.google.common.collect", "google guava"),
            ("io.github.resilience4j.retry", "resilience4j retry"),
            ("lombok.extern.slf4j", "lombok"),
            ("org.slf4j.Logger", "slf4j"),
        ] {
            assert_eq!(name(package, "com.acme.shop").as_deref(), Some(expected));
        }
        assert!(name("com.jemos.podam", "uk.co.acme").is_some());
        assert!(name("io.github.resilience4j", "io.github.someone").is_some());
    }

    #[test]
    fn what_the_organisation_may_own_has_none() {
        for (package, own) in [
            ("com.acme.billing", "com.acme.shop"),
            ("io.acme.billing", "com.acme.shop"),
            ("acme.billing", "cn.com.acme.shop"),
            ("org.acmelabs.billing", "com.Acme"),
            ("com.hp.billing", "com.hp.print"),
            ("de.db.billing", "de.db.trains"),
            ("com.github.someone.billing", "io.github.someone.shop"),
            ("shop.billing", "shop"),
            ("app.billing", "app.shop"),
            ("hr.billing", "hr.payroll"),
            ("com.anyone.billing", ""),
        ] {
            assert_eq!(name(package, own), None, "{package} in {own}");
        }
    }

    #[test]
    fn nothing_else_makes_a_name() {
        for text in ["", "com", "Cart", "int total = 1;", "com.订单", "a_b.c", "java.util"] {
            assert_eq!(name(text, "com.acme"), None, "{text}");
        }
    }
}
