//! Hashes, ciphers, randomness, TLS, cookies and secrets.

use super::rule::{Family, Rule};
use crate::finding::Severity;

pub(super) static FAMILY: Family =
    Family { patterns: &[include_str!("../patterns/crypto.yml")], rules: RULES };

static RULES: &[Rule] = &[
    Rule {
        name: "weak-hash",
        cwe: 328,
        severity: Severity::Medium,
        title: "Replace a broken hash function",
        evidence: "uses a hash function for which collisions can be made",
        why: "MD2, MD5 and SHA-1 protect nothing from an attacker. Use SHA-256 for content, and a \
              slow function such as PBKDF2 or bcrypt for passwords. Hashes that are already \
              stored need migrating, and a checksum against accidents can stay.",
        danger: None,
        triage: None,
        fix: None,
        keeps_results: false,
    },
    Rule {
        name: "weak-cipher",
        cwe: 327,
        severity: Severity::Medium,
        title: "Replace a weak cipher",
        evidence: "uses a broken cipher or the ECB mode",
        why: "DES, Triple DES, RC2, RC4 and Blowfish are broken or too small, and ECB, which plain \
              `AES` selects, shows which blocks are equal. Use `AES/GCM/NoPadding` with a fresh \
              nonce for each message. Data that is already encrypted needs migrating.",
        danger: None,
        triage: None,
        fix: None,
        keeps_results: false,
    },
    Rule {
        name: "unverified-tls",
        cwe: 295,
        severity: Severity::High,
        title: "Verify the server's certificate",
        evidence: "accepts any certificate or host name",
        why: "Without this check, anyone on the network can pose as the server and read or change \
              the traffic. Keep the default checks, and add a private authority's certificate to \
              a trust store.",
        danger: None,
        triage: None,
        fix: None,
        keeps_results: false,
    },
];
