//! Sets the chosen stubs out by file and class.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::outline::{Entry, Outline, Piece};
use super::written::Style;
use crate::model::prompt::Data;
use crate::telemetry::text::count;

/// An entry, with its Javadoc if that was chosen too.
type Shown<'a> = (&'a Entry, Option<&'a str>);

/// The file of the code in hand comes first, and libraries last. Compression makes one piece of all.
pub(super) fn arrange(outline: &Outline, pieces: &[Piece]) -> Vec<Data> {
    let numbers = |pick: fn(&Piece) -> Option<usize>| {
        pieces.iter().filter_map(pick).collect::<FxHashSet<_>>()
    };
    let declared = numbers(|it| if let Piece::Declaration(at) = it { Some(*at) } else { None });
    let documented = numbers(|it| if let Piece::Javadoc(at) = it { Some(*at) } else { None });
    let mut classes: BTreeMap<_, Vec<Shown<'_>>> = BTreeMap::new();
    for (at, entry) in outline.entries.iter().enumerate().filter(|(at, _)| declared.contains(at)) {
        let Some(it) = outline.classes.get(entry.class) else { continue };
        let key = (it.path != outline.path, it.path.is_empty(), &it.path, &it.package, &it.name);
        let javadoc = entry.stub.javadoc.as_deref().filter(|_| documented.contains(&at));
        classes.entry(key).or_default().push((entry, javadoc));
    }

    let has_preamble = pieces.contains(&Piece::Preamble);
    let data =
        |origin: &str, text| Data { kind: "context", origin: origin.to_owned(), line: None, text };
    let is_full = outline.style == Style::Full;
    let preamble = if has_preamble { outline.preamble.clone() } else { String::new() };
    let mut all = vec![data(if is_full { &outline.path } else { "" }, preamble)];
    let mut last = (&outline.path, &outline.package);
    for ((.., path, package, _), mut shown) in classes {
        if is_full && path != last.0 {
            all.push(data(path, String::new()));
        }
        let Some(Data { text, .. }) = all.last_mut() else { continue };
        if is_full && (path, package) != last && *package != outline.package {
            text.extend((!package.is_empty()).then(|| format!("package {package};\n")));
        }
        last = (path, package);
        shown.sort_by_key(|(it, _)| (!it.is_header, it.stub.position, &it.stub.text));
        *text += &class(&shown, outline.style);
    }

    let written = outline.entries.iter().enumerate();
    let undocumented = written.filter(|(at, it)| {
        it.stub.javadoc.is_some() && declared.contains(at) && !documented.contains(at)
    });
    let lacks_imports = !has_preamble && !outline.preamble.is_empty();
    let remark =
        left_out(outline.entries.len() - declared.len(), undocumented.count(), lacks_imports);
    if let Some(first) = all.first_mut() {
        first.text += &remark;
    }
    all.retain(|it| !it.text.is_empty());
    all
}

pub(super) fn left_out(declarations: usize, comments: usize, lacks_imports: bool) -> String {
    let parts = [
        (declarations > 0).then(|| count(declarations, "declaration")),
        (comments > 0).then(|| count(comments, "comment")),
        lacks_imports.then(|| "the imports".to_owned()),
    ];
    match parts.into_iter().flatten().collect::<Vec<_>>().join(", ").as_str() {
        "" => String::new(),
        list => format!("// Left out for lack of room: {list}.\n"),
    }
}

fn class(shown: &[Shown<'_>], style: Style) -> String {
    let mut text = String::new();
    for (at, (entry, javadoc)) in shown.iter().enumerate() {
        let indent = if entry.is_header || style == Style::Compressed { "" } else { "  " };
        for line in javadoc.iter().flat_map(|it| it.lines()) {
            text.extend([indent, if line.starts_with("/**") { "" } else { " * " }, line, "\n"]);
        }
        let next = shown.get(at + 1).map(|(next, _)| next.stub.text.as_str());
        let stub = entry.stub.text.as_str();
        // An enum's constants end in commas, and the last in a semicolon.
        match stub.strip_suffix(',').filter(|_| next.is_none_or(|it| !it.ends_with(','))) {
            Some(last) => text.extend([indent, last, ";"]),
            None => text.extend([indent, stub]),
        }
        text += match (style, entry.is_header, next.is_some()) {
            (Style::Full, true, true) => " {\n",
            (Style::Full, true, false) => " { … }\n",
            (Style::Full, false, true) => "\n",
            (Style::Full, false, false) => "\n}\n",
            (Style::Compressed, true, true) => "{",
            (Style::Compressed, true, false) => ";\n",
            (Style::Compressed, false, true) => "",
            (Style::Compressed, false, false) => "}\n",
        };
    }
    text
}
