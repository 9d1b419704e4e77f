//! Search-and-replace edits. A model writes LF and Unicode, and each file stays as it was saved.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use similar::TextDiff;

use crate::finding::{Patch, Snapshot};
use crate::java::syntax::Kind;
use crate::java::{Edit, Import, Source, layout, text_of};
use crate::redact::added_marker;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Replacement {
    /// The file's path from the root of the repository.
    pub path: String,
    /// Text that the file has exactly once.
    pub search: String,
    /// What takes its place.
    pub replace: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Edits {
    /// All edits of the patch. Each is looked for in the file as it is now.
    #[schemars(length(min = 1, max = 12))]
    pub edits: Vec<Replacement>,
}

/// The patch, and the lines that each search matched. The error is for the model.
pub(crate) fn apply(
    tree: &Snapshot,
    replacements: &[Replacement],
) -> Result<(Patch, Vec<RangeInclusive<usize>>), String> {
    let mut files = BTreeMap::<&str, (Source, Vec<Edit>)>::new();
    let mut matched = Vec::new();
    for (replacement, number) in replacements.iter().zip(1..) {
        let path = replacement.path.as_str();
        let known = files.remove(path);
        let parsed = || Some((Source::parse(tree.get(path)?).ok()?, Vec::new()));
        let (source, mut edits) =
            known.or_else(parsed).ok_or(format!("The file of edit {number} can't be read."))?;
        let (edit, lines) =
            locate(&source, replacement).map_err(|problem| format!("Edit {number} {problem}."))?;
        if edits.iter().any(|it| it.range.start < edit.range.end && edit.range.start < it.range.end)
        {
            return Err(format!("Edit {number} overlaps an earlier one. Make one edit of them."));
        }
        edits.push(edit);
        matched.push(lines);
        files.insert(path, (source, edits));
    }
    let mut patch = Patch::new();
    for (path, (source, edits)) in files {
        let bytes = (source.edited(&edits))
            .ok_or(format!("The edits have characters that the encoding of {path} lacks."))?;
        let after = Source::parse(&bytes)
            .map_err(|cause| format!("With the edits, {path} can't be read: {cause}."))?;
        if added_marker(source.text(), after.text()).is_some() {
            return Err(format!("The edits to {path} have a marker that was never given."));
        }
        if unseen_characters(after.text()) > unseen_characters(source.text()) {
            return Err(format!("The edits to {path} have characters that people can't see."));
        }
        let bytes = without_repeated_imports(&source, &after).unwrap_or(bytes);
        if bytes != *source.bytes() {
            patch.insert(path.to_owned(), bytes);
        }
    }
    Ok((patch, matched))
}

/// The edit covers only what differs, so that escapes and odd line ends around it stay.
fn locate(
    source: &Source,
    replacement: &Replacement,
) -> Result<(Edit, RangeInclusive<usize>), &'static str> {
    let (text, search) = (with_lf(source.text()), with_lf(&replacement.search));
    let replace = with_lf(&replacement.replace);
    if search.trim().is_empty() {
        return Err("searches for nothing. Give some code that is there");
    }
    let start =
        text.find(&search).ok_or("matches nowhere. Copy its search exactly from the file")?;
    if text.rfind(&search) != Some(start) {
        return Err("matches more than once. Add the lines around it to its search");
    }
    let head = shared_bytes(search.chars(), replace.chars());
    let tail = shared_bytes(search[head..].chars().rev(), replace[head..].chars().rev());
    let original = |offset: usize| {
        let pairs = source.text().match_indices("\r\n").enumerate();
        offset + pairs.take_while(|(earlier, (at, _))| at - earlier < offset).count()
    };
    let range = original(start + head)..original(start + search.len() - tail);
    let new = replace[head..replace.len() - tail].replace('\n', source.newline_at(range.start));
    let line = |offset| source.line_of(original(start + offset));
    let lines = line(search.len() - search.trim_start().len())..=line(search.trim_end().len() - 1);
    Ok((Edit::replace(range, new), lines))
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).map(|(it, _)| it.len_utf8()).sum()
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// They could make a patch read otherwise than it runs.
fn unseen_characters(text: &str) -> usize {
    let is_unseen = |it: &char| {
        matches!(it, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
            || matches!(it, '\u{feff}' | '\u{e0000}'..='\u{e007f}')
            || (it.is_control() && !it.is_whitespace())
    };
    text.chars().filter(is_unseen).count()
}

/// An earlier patch may have added the same one. Those that the file repeated before stay.
fn without_repeated_imports(before: &Source, after: &Source) -> Option<Arc<[u8]>> {
    let repeats = |source: &Source| {
        let mut seen = HashSet::new();
        let imports = source.root().parts().filter(|it| it.is(Kind::ImportDeclaration));
        let again = imports.filter(|it| !seen.insert(Import::of(*it)));
        again.map(|it| layout::remove(source, it.range())).collect::<Vec<_>>()
    };
    after.edited(&repeats(after)).filter(|_| repeats(before).is_empty())
}

pub(crate) fn diff(tree: &Snapshot, patch: &Patch) -> String {
    let of_file = |(path, new): (&String, &Arc<[u8]>)| {
        let old = tree.get(path).map(|bytes| with_lf(&text_of(bytes))).unwrap_or_default();
        let new = with_lf(&text_of(new));
        TextDiff::from_lines(&old, &new).unified_diff().header(path, path).to_string()
    };
    patch.iter().map(of_file).collect()
}

#[cfg(test)]
mod tests {
    use super::{Replacement, apply};

    const TEXT: &str = "import a.B;\nclass A {\n  // é\n  int a = 1;\n  int b = 111;\n}\n";

    fn edited(saved: &[u8], edits: &[(&str, &str)]) -> Result<Vec<u8>, String> {
        let tree = [("A.java".to_owned(), saved)].into_iter().collect();
        let edits = edits.iter().map(|(search, replace)| Replacement {
            path: "A.java".to_owned(),
            search: (*search).to_owned(),
            replace: (*replace).to_owned(),
        });
        let (patch, _) = apply(&tree, &edits.collect::<Vec<_>>())?;
        Ok(patch.get("A.java").map_or(saved, |it| it).to_vec())
    }

    #[test]
    fn a_file_stays_as_it_was_saved() {
        type Save = fn(&str) -> Vec<u8>;
        let forms: [Save; 6] = [
            |text| text.into(),
            |text| text.replace('\n', "\r\n").into(),
            |text| text.replace('\n', "\r").into(),
            |text| format!("\u{feff}{text}").into(),
            |text| text.replace('é', r"\u00e9").into(),
            |text| text.chars().map(|it| it as u8).collect(),
        ];
        let edits = [("\n  int a = 1;\n", "\n  int a = 1;\n  int c;\n"), ("111;\n}", "2;\n\n}")];
        let wanted = TEXT.replace("= 1;\n", "= 1;\n  int c;\n").replace("111;", "2;\n");
        for save in forms {
            assert_eq!(edited(&save(TEXT), &edits).unwrap(), save(&wanted));
        }
    }

    #[test]
    fn an_edit_that_does_not_fit_is_named_with_its_remedy() {
        let cases: [(&[(&str, &str)], &str); 8] = [
            (&[("int z", "")], "Edit 1 matches nowhere"),
            (&[("a = 1", "a = 2"), ("int", "long")], "Edit 2 matches more than once"),
            (&[("11", "2")], "matches more than once"),
            (&[(" \n", "x")], "searches for nothing"),
            (&[("a = 1", "c = 2"), ("int a =", "long d  =")], "overlaps an earlier one"),
            (&[("a = 1", "a = (")], "syntax error"),
            (&[("a = 1", "a = \"<REDACTED:PASSWORD:1>\"")], "marker"),
            (&[("// é", "// \u{202e}")], "can't see"),
        ];
        for (edits, problem) in cases {
            let said = edited(TEXT.as_bytes(), edits).unwrap_err();
            assert!(said.contains(problem), "{said}");
        }
        let latin: Vec<u8> = TEXT.chars().map(|it| it as u8).collect();
        let said = edited(&latin, &[("int a", "int 𠮷")]).unwrap_err();
        assert!(said.contains("encoding"), "{said}");
    }

    #[test]
    fn an_import_that_is_there_already_is_not_repeated() {
        let edits = [("import a.B;\n", "import a.B;\nimport a.B;\nimport a.C;\n")];
        let wanted = TEXT.replace("a.B;\n", "a.B;\nimport a.C;\n");
        assert_eq!(edited(TEXT.as_bytes(), &edits).unwrap(), wanted.as_bytes());
    }
}
