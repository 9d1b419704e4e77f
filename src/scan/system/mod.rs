//! Commands, files, XML parsers and deserialisation.

mod command;
mod files;
mod objects;
mod path;
mod placing;
#[cfg(test)]
mod tests;
mod values;
mod xml;

use super::flow::Danger;
use super::rule::{Family, Rule};
use crate::finding::Severity;

pub(super) static FAMILY: Family = Family {
    patterns: &[include_str!("../patterns/system.yml"), include_str!("../patterns/xxe.yml")],
    rules: RULES,
};

static RULES: &[Rule] = &[
    Rule {
        name: "command-injection",
        cwe: 78,
        severity: Severity::High,
        title: "Keep outside text out of a command line",
        evidence: "builds a command from outside text",
        why: "Text that is joined into a command line can add arguments, and under a shell whole \
              commands. As an argument of its own, a value is only data.",
        danger: Some(Danger::Command),
        triage: Some(command::triage),
        fix: Some(command::fix),
        keeps_results: true,
    },
    Rule {
        name: "path-traversal",
        cwe: 22,
        severity: Severity::High,
        title: "Keep a requested path inside its folder",
        evidence: "makes a path from outside text",
        why: "A name with `../`, or an absolute one, reaches any file that the process can. The \
              path has to be normalised, and refused unless it starts with its folder.",
        danger: Some(Danger::Path),
        triage: Some(|file, spot| path::triage(file, spot, Danger::Path)),
        fix: Some(|file, spot| path::fix(file, spot, Danger::Path)),
        keeps_results: true,
    },
    Rule {
        name: "zip-slip",
        cwe: 22,
        severity: Severity::High,
        title: "Keep an archive's entries inside the target folder",
        evidence: "makes a path from the name of an archive's entry",
        why: "An entry named with `../` is unpacked outside the target folder, over any file that \
              the process can write. The path has to be normalised, and refused unless it starts \
              with that folder.",
        danger: Some(Danger::ArchivePath),
        triage: Some(|file, spot| path::triage(file, spot, Danger::ArchivePath)),
        fix: Some(|file, spot| path::fix(file, spot, Danger::ArchivePath)),
        keeps_results: true,
    },
    Rule {
        name: "path-prefix-check",
        cwe: 23,
        severity: Severity::Medium,
        title: "Compare a path with its folder by whole names",
        evidence: "compares a path with its folder as text",
        why: "As text, `/srv/files-old` starts with `/srv/files`, so the check lets a \
              neighbouring folder through. `Path.startsWith` compares whole names.",
        danger: None,
        triage: Some(path::prefix::triage),
        fix: Some(path::prefix::fix),
        keeps_results: true,
    },
    Rule {
        name: "xxe",
        cwe: 611,
        severity: Severity::High,
        title: "Stop an XML parser from loading external entities",
        evidence: "parses XML with external entities switched on",
        why: "By default this parser loads any file or address that a document names, so whoever \
              writes the XML can read local files or make requests from this machine. With \
              external entities and DTDs switched off, a document may still have a `DOCTYPE`, but \
              what it would have loaded is left out.",
        danger: None,
        triage: Some(xml::triage),
        fix: Some(xml::fix),
        keeps_results: true,
    },
    Rule {
        name: "xxe-transformer",
        cwe: 611,
        severity: Severity::High,
        title: "Stop an XML transformer or validator from loading external entities",
        evidence: "transforms or validates a stream with external entities switched on",
        why: "A transformer or validator parses a `StreamSource` itself, and by default loads any \
              file or address that the document names. Whoever writes the XML can read local \
              files or make requests from this machine.",
        danger: None,
        triage: Some(xml::triage),
        fix: Some(xml::fix),
        keeps_results: true,
    },
    Rule {
        name: "xxe-library",
        cwe: 611,
        severity: Severity::High,
        title: "Stop an XML library from loading external entities",
        evidence: "leaves external entities to the library's defaults",
        why: "dom4j, JDOM, Digester and older JAXB runtimes load any file or address that a \
              document names, unless they are told not to. Whoever writes the XML can read local \
              files or make requests from this machine.",
        danger: None,
        triage: Some(xml::triage),
        fix: Some(xml::fix),
        keeps_results: true,
    },
    Rule {
        name: "unsafe-deserialization",
        cwe: 502,
        severity: Severity::High,
        title: "Don't deserialise objects from outside",
        evidence: "builds objects from outside data",
        why: "Java deserialisation runs code of whichever classes the data names, which often \
              lets the sender run anything. Use a data format such as JSON, or allow only the \
              expected classes with an `ObjectInputFilter`.",
        danger: Some(Danger::Objects),
        triage: Some(objects::triage_stream),
        fix: None,
        keeps_results: true,
    },
    Rule {
        name: "unsafe-yaml",
        cwe: 502,
        severity: Severity::High,
        title: "Load YAML without building the classes that it names",
        evidence: "loads YAML with no `SafeConstructor`",
        why: "Before version 2.0, SnakeYAML builds any class that a document names, which lets \
              its author run code. Unless the project has 2.0 or later, upgrade, or give `Yaml` a \
              `SafeConstructor`.",
        danger: None,
        triage: Some(objects::triage_yaml),
        fix: None,
        keeps_results: true,
    },
    Rule {
        name: "polymorphic-typing",
        cwe: 502,
        severity: Severity::High,
        title: "Limit the classes that a document may name",
        evidence: "lets a document name any class to be built",
        why: "Whoever can write such a document can have any class on the class path built, which \
              often runs their code. Allow only your own types: in Jackson with a \
              `BasicPolymorphicTypeValidator`, in XStream with `allowTypes`.",
        danger: None,
        triage: None,
        fix: None,
        keeps_results: true,
    },
    Rule {
        name: "insecure-temp-file",
        cwe: 378,
        severity: Severity::Low,
        title: "Make a temporary file private",
        evidence: "makes a temporary file that other users can read",
        why: "On Unix, `File.createTempFile` makes a file in a shared folder that every user can \
              usually read. `Files.createTempFile` makes it for its owner alone.",
        danger: None,
        triage: Some(files::triage_file),
        fix: Some(files::fix_file),
        keeps_results: false,
    },
    Rule {
        name: "temp-directory-race",
        cwe: 379,
        severity: Severity::Medium,
        title: "Make a temporary folder in one step",
        evidence: "makes a temporary folder by deleting a file",
        why: "Between `delete` and `mkdir`, another user can make a folder of that name, and then \
              read or replace what goes into it. `Files.createTempDirectory` makes a private one \
              in a single step.",
        danger: None,
        triage: Some(files::triage_folder),
        fix: Some(files::fix_folder),
        keeps_results: false,
    },
    Rule {
        name: "world-writable-file",
        cwe: 732,
        severity: Severity::Medium,
        title: "Don't let every user write to a file",
        evidence: "lets every user of the machine write to a file",
        why: "Any account on the machine can replace the content, and so steer whatever reads or \
              runs it. Give the permission to the owner, or to a group.",
        danger: None,
        triage: Some(files::triage_permissions),
        fix: None,
        keeps_results: true,
    },
];
