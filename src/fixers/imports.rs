//! A fixer's changes to imports, which follow the changes that they serve.

use std::collections::HashSet;

use crate::changes::{Lines, Piece, words};

/// Whether it changes imports, and nothing else but blank lines.
pub(super) fn is_import(lines: &Lines<'_>, piece: &Piece) -> bool {
    let mut filled =
        both_sides(lines, piece).filter(|line| !line.trim_ascii().is_empty()).peekable();
    filled.peek().is_some() && filled.all(|line| imported(line).is_some())
}

/// Whether a change in `body` names what `imports` bring or take away.
pub(super) fn serve(lines: &Lines<'_>, imports: &[Piece], body: &[Piece]) -> bool {
    let named: HashSet<&[u8]> =
        body.iter().flat_map(|piece| both_sides(lines, piece)).flat_map(words).collect();
    let mut names = imports.iter().flat_map(|piece| both_sides(lines, piece)).filter_map(imported);
    !body.is_empty() && names.any(|name| name == b"*" || named.contains(name))
}

/// Adds only the imports that `code` uses, and keeps those that it still does.
pub(super) fn as_needed(lines: &Lines<'_>, imports: Vec<Piece>, code: &[u8]) -> Vec<Piece> {
    let body = lines_of(code).filter(|line| imported(line).is_none());
    let used: HashSet<&[u8]> = body.flat_map(words).chain([&b"*"[..]]).collect();
    let old: HashSet<&[u8]> =
        imports.iter().flat_map(|it| lines.get(it.old.clone())).copied().collect();
    let new: HashSet<&[u8]> = imports.iter().flat_map(|it| lines_of(&it.new)).collect();
    let brought: HashSet<&[u8]> = new.iter().filter_map(|line| imported(line)).collect();

    let is_kept = |line: &&[u8]| {
        let is_replaced = |name| name != b"*" && brought.contains(name);
        !new.contains(line)
            && imported(line).is_some_and(|it| used.contains(it) && !is_replaced(it))
    };
    let is_added =
        |line: &&[u8]| old.contains(line) || imported(line).is_none_or(|it| used.contains(it));
    let needed = |piece: &Piece| {
        let kept = lines.get(piece.old.clone()).iter().copied().filter(is_kept);
        let mut all: Vec<&[u8]> = kept.chain(lines_of(&piece.new).filter(is_added)).collect();
        let imports_nothing = all.iter().all(|line| imported(line).is_none());
        if piece.old.is_empty() && imports_nothing {
            all.clear();
        } else if all.iter().all(|line| imported(line).is_some())
            && lines_of(&piece.new).is_sorted()
        {
            all.sort_unstable();
        }
        Piece { new: all.concat(), ..piece.clone() }
    };
    imports.iter().map(needed).collect()
}

/// The simple name, or `*`, if `line` is an import.
fn imported(line: &[u8]) -> Option<&[u8]> {
    let rest = line.trim_ascii().strip_prefix(b"import ")?;
    let name = rest.split(|byte| *byte == b';').next()?.rsplit(|byte| *byte == b'.').next()?;
    Some(name.trim_ascii())
}

fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|byte| *byte == b'\n')
}

fn both_sides<'a>(lines: &'a Lines<'a>, piece: &'a Piece) -> impl Iterator<Item = &'a [u8]> {
    lines.get(piece.old.clone()).iter().copied().chain(lines_of(&piece.new))
}
