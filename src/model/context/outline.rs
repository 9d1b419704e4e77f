//! The stubs for the code in hand, and the choice among them when not all fit.

use rustc_hash::{FxHashMap, FxHashSet};

use super::stubs::{self, Stub};
use super::uses::{Need, Rank, Uses};
use super::written::Style;
use super::{imports, layout};
use crate::java::File;
use crate::java::symbols::{Name, Type};
use crate::model::prompt::Data;
use crate::model::tokens::estimate;

/// For the marks around each piece of data in a prompt, besides its origin.
const FRAME_TOKENS: u32 = 40;
/// For a line's indentation and end, or a class's braces.
const LAYOUT_TOKENS: u32 = 4;

pub(super) struct Outline {
    pub style: Style,
    pub path: String,
    pub package: String,
    /// The package declaration and the imports.
    pub preamble: String,
    pub classes: Vec<Group>,
    /// The most needed first.
    pub entries: Vec<Entry>,
}

pub(super) struct Group {
    pub name: Name,
    /// Empty for a library's class.
    pub path: String,
    pub package: String,
}

pub(super) struct Entry {
    /// Its place in `Outline::classes`.
    pub class: usize,
    pub is_header: bool,
    pub rank: Rank,
    pub stub: Stub,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Piece {
    Preamble,
    /// By its place in `Outline::entries`.
    Declaration(usize),
    Javadoc(usize),
}

impl Outline {
    pub(super) fn of<'a>(file: &File<'a>, uses: &Uses<'a>, style: Style) -> Self {
        let package = file.unit.package.to_string();
        let mut preamble = String::new();
        if !uses.is_whole_file {
            let names_package = style == Style::Full && !package.is_empty();
            preamble.extend(names_package.then(|| format!("package {package};\n")));
            preamble += &imports::text(&imports::needed(file, uses), style);
        }
        let path = file.home.path.to_string();
        let mut outline =
            Self { style, path, package, preamble, classes: Vec::new(), entries: Vec::new() };

        let mut needs: Vec<&Need> = uses.needs.iter().collect();
        needs.retain(|need| style == Style::Full || need.rank != Rank::Extra);
        needs.sort_by_key(|need| need.rank);
        let owners: FxHashSet<&Name> = needs.iter().map(|need| &need.owner).collect();
        let mut namesakes: FxHashMap<String, usize> = FxHashMap::default();
        for owner in owners {
            *namesakes.entry(Type::named(owner).to_string()).or_default() += 1;
        }
        let (mut places, mut seen) = (FxHashMap::default(), FxHashSet::default());
        for Need { rank, owner, member } in needs {
            let is_unique = namesakes.get(&Type::named(owner).to_string()) == Some(&1);
            let class = *places
                .entry(owner)
                .or_insert_with(|| outline.add_class(file, owner, *rank, is_unique));
            let Some(mut stub) = member.as_ref().and_then(|it| stubs::member(file, it, style))
            else {
                continue;
            };
            if seen.insert((class, stub.text.clone())) {
                stub.javadoc.take_if(|_| *rank == Rank::Extra);
                outline.entries.push(Entry { class, is_header: false, rank: *rank, stub });
            }
        }
        outline
    }

    fn add_class(&mut self, file: &File<'_>, name: &Name, rank: Rank, is_unique: bool) -> usize {
        let class = file.class(name);
        // Only a builder of Lombok's has no class, and it belongs to the one around it.
        let known = class.clone().or_else(|| file.class(name.rsplit_once('.')?.0));
        let package = known.as_ref().map(|it| it.package.to_string()).unwrap_or_default();
        let home = known.and_then(|it| file.locate(it.origin));
        let shown = match name.strip_prefix(&package) {
            _ if name.contains('#') => name.rsplit('#').next().unwrap_or(name),
            Some(short) if is_unique || self.style == Style::Full => short.trim_start_matches('.'),
            _ => name,
        };
        let stub = match class {
            Some(class) => stubs::header(file, &class, shown, self.style),
            None => Stub { text: format!("class {shown}"), javadoc: None, position: usize::MAX },
        };
        let path = home.map(|(home, _)| home.path.to_string()).unwrap_or_default();
        self.entries.push(Entry { class: self.classes.len(), is_header: true, rank, stub });
        self.classes.push(Group { name: name.clone(), path, package });
        self.classes.len() - 1
    }

    pub(super) fn within(&self, tokens: u32) -> Vec<Data> {
        let fits = |pieces: &[Piece]| {
            let data = layout::arrange(self, pieces);
            let cost = |it: &Data| u64::from(estimate(&it.text)) + u64::from(frame(&it.origin));
            (data.iter().map(cost).sum::<u64>() <= u64::from(tokens)).then_some(data)
        };
        let wanted = self.pieces();
        if let Some(all) = fits(&wanted) {
            return all;
        }
        let mut chosen = self.choose(&wanted, tokens);
        while !chosen.is_empty() {
            match fits(&chosen) {
                Some(data) => return data,
                None => chosen.pop(),
            };
        }
        fits(&[]).unwrap_or_default()
    }

    /// The most needed first: any declaration that is used comes before all prose.
    fn pieces(&self) -> Vec<Piece> {
        let numbered = || self.entries.iter().enumerate();
        let of_rank = |rank| {
            numbered().filter(move |(_, it)| it.rank == rank).map(|(at, _)| Piece::Declaration(at))
        };
        let javadoc = |is_header| {
            let documented = numbered()
                .filter(move |(_, it)| it.stub.javadoc.is_some() && it.is_header == is_header);
            documented.map(|(at, _)| Piece::Javadoc(at))
        };
        (of_rank(Rank::Used).chain((!self.preamble.is_empty()).then_some(Piece::Preamble)))
            .chain([Rank::Named, Rank::Related, Rank::Extra].into_iter().flat_map(of_rank))
            .chain(javadoc(false).chain(javadoc(true)))
            .collect()
    }

    /// Takes each in turn that still fits, so that one huge declaration doesn't keep out the rest.
    fn choose(&self, wanted: &[Piece], tokens: u32) -> Vec<Piece> {
        let remark = estimate(&layout::left_out(self.entries.len(), self.entries.len(), true));
        let mut room = tokens.saturating_sub(frame(&self.path) + remark);
        let mut paths = FxHashSet::from_iter([self.path.as_str()]);
        let (mut classes, mut shown) = (FxHashSet::default(), FxHashSet::default());
        let mut chosen = Vec::new();
        for &piece in wanted {
            let entry = match piece {
                Piece::Preamble => None,
                Piece::Declaration(at) | Piece::Javadoc(at) => self.entries.get(at),
            };
            let group = entry.and_then(|it| self.classes.get(it.class));
            let text = match (piece, entry) {
                (Piece::Javadoc(at), Some(entry)) if shown.contains(&at) => {
                    entry.stub.javadoc.as_deref()
                }
                (Piece::Declaration(_), Some(it))
                    if it.is_header || classes.contains(&it.class) =>
                {
                    Some(it.stub.text.as_str())
                }
                (Piece::Preamble, _) => Some(self.preamble.as_str()),
                _ => None,
            };
            let Some(text) = text else { continue };
            let is_new =
                |it: &&Group| self.style == Style::Full && !paths.contains(it.path.as_str());
            let opening =
                group.filter(is_new).map_or(0, |it| frame(&it.path) + estimate(&it.package));
            let Some(rest) =
                room.checked_sub(estimate(text).saturating_add(LAYOUT_TOKENS + opening))
            else {
                continue;
            };
            room = rest;
            chosen.push(piece);
            if let Piece::Declaration(at) = piece {
                shown.insert(at);
                classes.extend(entry.map(|it| it.class));
                paths.extend(group.map(|it| it.path.as_str()));
            }
        }
        chosen
    }
}

fn frame(origin: &str) -> u32 {
    FRAME_TOKENS.saturating_add(estimate(origin))
}
