//! Every scanner rule: its words, its triage and its fix.

use super::{path, stream, xxe};
use crate::java::syntax::Node;
use crate::java::{Edit, Source};

/// A Semgrep rule's id is the name of one of `RULES`, or that name, a dot and a variant.
pub(super) const PATTERNS: [&str; 5] = [
    include_str!("rules/crypto.yml"),
    include_str!("rules/deserialization.yml"),
    include_str!("rules/injection.yml"),
    include_str!("rules/stream.yml"),
    include_str!("rules/xxe.yml"),
];

/// From the code that Semgrep matched to the code at fault, or `None` if it is harmless.
/// Matches that lead to the same code are one finding.
type Triage = for<'a> fn(&'a Source, Node<'a>) -> Option<Node<'a>>;

/// The edits that repair the code at fault.
pub(super) type Fix = for<'a> fn(&'a Source, Node<'a>) -> Result<Vec<Edit>, Declined>;

/// Why a fix leaves the code alone, as a sentence for the user.
pub(super) struct Declined(pub &'static str);

pub(super) struct Rule {
    pub name: &'static str,
    pub cwe: u16,
    pub title: &'static str,
    /// Follows the quoted code in a site's message.
    pub evidence: &'static str,
    pub why: &'static str,
    pub triage: Option<Triage>,
    pub fix: Option<Fix>,
}

pub(super) fn named(name: &str) -> Option<&'static Rule> {
    RULES.iter().find(|rule| rule.name == name)
}

pub(super) static RULES: [Rule; 10] = [
    Rule {
        name: "xxe",
        cwe: 611,
        title: "Stop an XML parser from loading external entities",
        evidence: "parses XML with external entities switched on",
        why: "By default this parser loads any file or address that a document names, so whoever \
              writes the XML can read local files or make requests from this machine. With \
              external entities and DTDs switched off, a document may still have a `DOCTYPE`, but \
              what it would have loaded is left out. A StAX parser also stops expanding the \
              entities that a document declares itself.",
        triage: Some(xxe::triage),
        fix: Some(xxe::fix),
    },
    Rule {
        name: "unclosed-stream",
        cwe: 772,
        title: "Close a stream on every path",
        evidence: "opens a stream that is not closed on every path",
        why: "A stream that stays open after a return or an exception holds a file descriptor \
              until the garbage collector finds it, and may never write its buffer. \
              Try-with-resources closes it however the code ends.",
        triage: Some(stream::triage),
        fix: Some(stream::fix),
    },
    Rule {
        name: "sql-injection",
        cwe: 89,
        title: "Pass a query's values as parameters",
        evidence: "runs a query built from outside text",
        why: "Text from a request or a caller becomes part of this query, so a quote in it changes \
              what the query does. Put a placeholder in the query and bind the value. Choose \
              table and column names from a fixed list.",
        triage: None,
        fix: None,
    },
    Rule {
        name: "command-injection",
        cwe: 78,
        title: "Keep outside text out of a command line",
        evidence: "builds a command line from text that is not constant",
        why: "Text that is joined into a command line can add arguments, and under a shell whole \
              commands. Start the program without a shell, and give each value to \
              `ProcessBuilder` as an argument of its own.",
        triage: None,
        fix: None,
    },
    Rule {
        name: "path-traversal",
        cwe: 22,
        title: "Keep a requested path inside its folder",
        evidence: "makes a path from a request's text",
        why: "A name with `../`, or an absolute one, reaches any file that the process can. \
              Resolve it against the folder, normalise it, and refuse it unless the `Path` \
              starts with that folder.",
        triage: Some(path::triage),
        fix: None,
    },
    Rule {
        name: "zip-slip",
        cwe: 22,
        title: "Keep an archive's entries inside the target folder",
        evidence: "makes a path from the name of an archive's entry",
        why: "An entry named with `../` is unpacked outside the target folder, over any file that \
              the process can write. Resolve the name against the folder, normalise it, and \
              refuse it unless the `Path` starts with that folder.",
        triage: Some(path::triage),
        fix: None,
    },
    Rule {
        name: "unsafe-deserialization",
        cwe: 502,
        title: "Don't deserialise objects from the network",
        evidence: "builds objects from a request or a socket",
        why: "Java deserialisation runs code of whichever classes the data names, which often \
              lets the sender run anything. Use a data format such as JSON, or allow only the \
              expected classes with an `ObjectInputFilter`.",
        triage: None,
        fix: None,
    },
    Rule {
        name: "weak-hash",
        cwe: 328,
        title: "Replace a broken hash function",
        evidence: "uses a hash function for which collisions can be made",
        why: "MD2, MD5 and SHA-1 protect nothing from an attacker. Use SHA-256 for content, and a \
              slow function such as PBKDF2 or bcrypt for passwords. Hashes that are already \
              stored need migrating, and a checksum against accidents can stay.",
        triage: None,
        fix: None,
    },
    Rule {
        name: "weak-cipher",
        cwe: 327,
        title: "Replace a weak cipher",
        evidence: "uses a broken cipher or the ECB mode",
        why: "DES, Triple DES, RC2, RC4 and Blowfish are broken or too small, and ECB, which plain \
              `AES` selects, shows which blocks are equal. Use `AES/GCM/NoPadding` with a fresh \
              nonce for each message. Data that is already encrypted needs migrating.",
        triage: None,
        fix: None,
    },
    Rule {
        name: "unverified-tls",
        cwe: 295,
        title: "Verify the server's certificate",
        evidence: "accepts any certificate or host name",
        why: "Without this check, anyone on the network can pose as the server and read or change \
              the traffic. Keep the default checks, and add a private authority's certificate to \
              a trust store.",
        triage: None,
        fix: None,
    },
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{PATTERNS, RULES};

    #[test]
    fn patterns_and_rules_name_each_other() {
        let ids = PATTERNS.iter().flat_map(|yaml| yaml.lines());
        let ids = ids.filter_map(|line| line.strip_prefix("  - id: ")?.split('.').next());
        assert_eq!(ids.collect::<BTreeSet<_>>(), RULES.iter().map(|rule| rule.name).collect());
    }

    #[test]
    fn the_manual_lists_every_rule() {
        let manual = include_str!("../../docs/scan.md");
        for rule in &RULES {
            assert!(
                manual.contains(&format!("| `{}` | {} |", rule.name, rule.cwe)),
                "{}",
                rule.name
            );
        }
    }
}
