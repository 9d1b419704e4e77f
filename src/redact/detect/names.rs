//! Which names of variables, keys and elements stand for a secret.

use heck::ToSnakeCase;

use crate::redact::secret::Kind;

/// One of these is in every such name.
pub(super) const STEMS: [&str; 9] =
    ["pass", "pwd", "pw", "secret", "token", "key", "credential", "authorization", "signature"];
const PASSWORDS: [&str; 8] =
    ["password", "passwd", "passphrase", "passcode", "pwd", "secret", "storepass", "keypass"];
const KEY_USES: [&str; 16] = [
    "api",
    "secret",
    "access",
    "private",
    "signing",
    "sign",
    "encryption",
    "encrypt",
    "master",
    "license",
    "account",
    "app",
    "auth",
    "hmac",
    "jwt",
    "aes",
];
const TOKEN_USES: [&str; 14] = [
    "api", "access", "auth", "oauth", "refresh", "bearer", "secret", "session", "github", "gitlab",
    "slack", "bot", "admin", "private",
];
const PASS_USES: [&str; 10] =
    ["db", "user", "admin", "root", "mail", "smtp", "store", "key", "proxy", "ftp"];
/// These may follow the word that counts: `passwordValue`, `DB_PASSWORD_PROD`.
const TRAILERS: [&str; 20] = [
    "admin", "root", "db", "base", "value", "string", "str", "text", "chars", "bytes", "hash",
    "hex", "base64", "plain", "prod", "dev", "test", "default", "old", "new",
];
/// These make it the name of something about a secret: `INVALID_PASSWORD`, `label.password`.
const REMARKS: [&str; 18] = [
    "label",
    "msg",
    "message",
    "error",
    "err",
    "prompt",
    "hint",
    "title",
    "forgot",
    "enter",
    "param",
    "prop",
    "attr",
    "column",
    "field",
    "header",
    "public",
    "placeholder",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    /// Any value is a secret.
    Sure,
    /// Parsers have tokens too.
    Likely,
    /// Maps have keys too.
    Possible,
}

pub(super) struct Name {
    pub kind: Kind,
    pub certainty: Certainty,
    /// In small letters, with `_` between them.
    pub words: String,
}

impl Name {
    pub(super) fn of_secret(name: &str) -> Option<Self> {
        let words = name.to_snake_case();
        let stems = words.rsplit('_').map(|word| match word {
            "base64" => word,
            _ => word.trim_end_matches(|c: char| c.is_ascii_digit()),
        });
        let mut stems = stems.skip_while(|word| word.is_empty() || TRAILERS.contains(word));
        let (last, previous) = (stems.next()?, stems.next().unwrap_or_default());
        let is_for = |noun: &str, uses: &[&str]| match last.strip_suffix(noun) {
            Some("") => uses.contains(&previous),
            usage => usage.is_some_and(|usage| uses.contains(&usage)),
        };
        let (kind, mut certainty) = match last {
            _ if PASSWORDS.iter().any(|word| last.ends_with(word)) => {
                (Kind::Password, Certainty::Sure)
            }
            _ if is_for("pass", &PASS_USES) => (Kind::Password, Certainty::Sure),
            _ if is_for("key", &KEY_USES) => (Kind::ApiKey, Certainty::Sure),
            _ if is_for("token", &TOKEN_USES) => (Kind::Token, Certainty::Sure),
            "pass" | "pw" | "credential" | "credentials" => (Kind::Password, Certainty::Likely),
            "token" | "authorization" => (Kind::Token, Certainty::Likely),
            "key" | "signature" if previous != "public" => (Kind::ApiKey, Certainty::Possible),
            "algorithm" | "algo" | "alg" | "type" | "id" | "name" => return None,
            _ if ["password", "secret", "api_key", "token"].iter().any(|it| words.contains(it)) => {
                (Kind::Token, Certainty::Possible)
            }
            _ => return None,
        };
        if certainty == Certainty::Sure && words.split('_').any(|word| REMARKS.contains(&word)) {
            certainty = Certainty::Likely;
        }
        Some(Self { kind, certainty, words })
    }

    /// For a value whose place in a call says what it is.
    pub(super) fn password() -> Self {
        Self { kind: Kind::Password, certainty: Certainty::Sure, words: String::new() }
    }
}
