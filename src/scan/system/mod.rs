//! Commands, files, XML parsers and deserialisation.

mod path;
mod xxe;

use super::flow::Danger;
use super::rule::{Family, Rule};
use crate::finding::Severity;

pub(super) static FAMILY: Family = Family {
    patterns: &[
        include_str!("../patterns/deserialization.yml"),
        include_str!("../patterns/xxe.yml"),
    ],
    rules: RULES,
};

static RULES: &[Rule] = &[
    Rule {
        name: "xxe",
        cwe: 611,
        severity: Severity::High,
        title: "Stop an XML parser from loading external entities",
        evidence: "parses XML with external entities switched on",
        why: "By default this parser loads any file or address that a document names, so whoever \
              writes the XML can read local files or make requests from this machine. With \
              external entities and DTDs switched off, a document may still have a `DOCTYPE`, but \
              what it would have loaded is left out. A StAX parser also stops expanding the \
              entities that a document declares itself.",
        danger: None,
        triage: Some(|file, spot| xxe::triage(file.source(), spot.at).into()),
        fix: Some(|file, spot| Ok(xxe::fix(file.source(), spot.at)?.into())),
        keeps_results: true,
    },
    Rule {
        name: "command-injection",
        cwe: 78,
        severity: Severity::High,
        title: "Keep outside text out of a command line",
        evidence: "builds a command line from text that is not constant",
        why: "Text that is joined into a command line can add arguments, and under a shell whole \
              commands. Start the program without a shell, and give each value to \
              `ProcessBuilder` as an argument of its own.",
        danger: Some(Danger::Command),
        triage: None,
        fix: None,
        keeps_results: true,
    },
    Rule {
        name: "path-traversal",
        cwe: 22,
        severity: Severity::High,
        title: "Keep a requested path inside its folder",
        evidence: "makes a path from a request's text",
        why: "A name with `../`, or an absolute one, reaches any file that the process can. \
              Resolve it against the folder, normalise it, and refuse it unless the `Path` \
              starts with that folder.",
        danger: None,
        triage: Some(|file, spot| path::triage(file.source(), spot.at).into()),
        fix: None,
        keeps_results: true,
    },
    Rule {
        name: "zip-slip",
        cwe: 22,
        severity: Severity::High,
        title: "Keep an archive's entries inside the target folder",
        evidence: "makes a path from the name of an archive's entry",
        why: "An entry named with `../` is unpacked outside the target folder, over any file that \
              the process can write. Resolve the name against the folder, normalise it, and \
              refuse it unless the `Path` starts with that folder.",
        danger: None,
        triage: Some(|file, spot| path::triage(file.source(), spot.at).into()),
        fix: None,
        keeps_results: true,
    },
    Rule {
        name: "unsafe-deserialization",
        cwe: 502,
        severity: Severity::High,
        title: "Don't deserialise objects from the network",
        evidence: "builds objects from a request or a socket",
        why: "Java deserialisation runs code of whichever classes the data names, which often \
              lets the sender run anything. Use a data format such as JSON, or allow only the \
              expected classes with an `ObjectInputFilter`.",
        danger: None,
        triage: None,
        fix: None,
        keeps_results: true,
    },
];
