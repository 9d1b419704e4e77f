//! Adds elements to a pom, and leaves every other character of it alone.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::lack::{Lack, Library};
use super::text::{before_space, indent_before, insert_lines, nested, newline};

const SUREFIRE: &str = "maven-surefire-plugin";
/// By convention these follow `dependencies`, in this order.
const LATER_SECTIONS: [&str; 5] =
    ["repositories", "pluginRepositories", "build", "reporting", "profiles"];

/// `None` if the pom is not well-formed.
pub(super) fn add(pom: &str, lack: &Lack) -> Option<String> {
    let mut pom = pom.to_owned();
    for library in &lack.libraries {
        let place = if library.goes_first { Place::First } else { Place::Last };
        pom = Document::read(&pom)?.with(&["dependencies"], dependency(library), place)?;
    }
    match lack.surefire {
        Some(version) => Document::read(&pom)?.with_surefire(version),
        None => Some(pom),
    }
}

fn leaf(name: &str, value: &str) -> String {
    format!("<{name}>{value}</{name}>")
}

fn branch(name: &str, lines: &[String]) -> Vec<String> {
    nested(&format!("<{name}>"), lines, &format!("</{name}>"))
}

fn dependency(library: &Library) -> Vec<String> {
    let mut lines = vec![leaf("groupId", library.group), leaf("artifactId", library.artifact)];
    lines.extend(library.version.as_ref().map(|version| leaf("version", version)));
    lines.push(leaf("scope", "test"));
    branch("dependency", &lines)
}

#[derive(Clone, Copy)]
enum Place {
    First,
    Last,
    After(usize),
}

struct Element {
    name: String,
    parent: Option<usize>,
    start: usize,
    /// Between its tags. `None` if one tag is all of it.
    inside: Option<(usize, usize)>,
    end: usize,
}

struct Document<'a> {
    text: &'a str,
    /// In order, so `project` is the first.
    elements: Vec<Element>,
}

impl<'a> Document<'a> {
    fn read(text: &'a str) -> Option<Self> {
        // The reader would skip a byte order mark without counting it.
        let skipped = text.find('<')?;
        let mut reader = Reader::from_str(text.get(skipped..)?);
        let (mut elements, mut open) = (Vec::<Element>::new(), Vec::new());
        let mut end = skipped;
        loop {
            let (start, event) = (end, reader.read_event().ok()?);
            end = skipped + usize::try_from(reader.buffer_position()).ok()?;
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let (name, parent) = (tag.name().0.to_owned(), open.last().copied());
                    let inside = matches!(event, Event::Start(_)).then_some((end, end));
                    open.extend(inside.map(|_| elements.len()));
                    elements.push(Element { name, parent, start, inside, end });
                }
                Event::End(_) => {
                    let element = elements.get_mut(open.pop()?)?;
                    (element.inside, element.end) = (Some((element.end, start)), end);
                }
                Event::Eof => break,
                _ => {}
            }
        }
        (open.is_empty() && elements.first()?.name == "project").then_some(Self { text, elements })
    }

    fn children(&self, of: usize) -> impl Iterator<Item = (usize, &Element)> {
        self.elements.iter().enumerate().filter(move |(_, it)| it.parent == Some(of))
    }

    fn child(&self, of: usize, name: &str) -> Option<usize> {
        self.children(of).find(|(_, it)| it.name == name).map(|(index, _)| index)
    }

    fn with_surefire(&self, version: &str) -> Option<String> {
        let version = leaf("version", version);
        let lists = [&["build", "plugins"][..], &["build", "pluginManagement", "plugins"]];
        let lists = lists.map(|path| path.iter().try_fold(0, |at, name| self.child(at, name)));
        let mut plugins = lists.into_iter().flatten().flat_map(|list| self.children(list));
        let declared = plugins.find_map(|(plugin, _)| {
            let name = self.child(plugin, "artifactId")?;
            let (from, to) = self.elements.get(name)?.inside?;
            self.text.get(from..to)?.contains(SUREFIRE).then_some((plugin, name))
        });
        if let Some((plugin, name)) = declared {
            return self.inserted(plugin, vec![version], Place::After(name));
        }
        let lines =
            [leaf("groupId", "org.apache.maven.plugins"), leaf("artifactId", SUREFIRE), version];
        self.with(&["build", "plugins"], branch("plugin", &lines), Place::Last)
    }

    /// With `lines` in the element at `path` under `project`, which is made if need be.
    fn with(&self, path: &[&str], lines: Vec<String>, place: Place) -> Option<String> {
        let (mut parent, mut missing) = (0, path);
        while let Some((child, rest)) =
            missing.split_first().and_then(|(name, rest)| Some((self.child(parent, name)?, rest)))
        {
            (parent, missing) = (child, rest);
        }
        let lines = missing.iter().rev().fold(lines, |lines, name| branch(name, &lines));
        let place = match missing.first() {
            None => place,
            Some(section) if parent == 0 => self.place_of(section),
            Some(_) => Place::Last,
        };
        self.inserted(parent, lines, place)
    }

    fn place_of(&self, section: &str) -> Place {
        let rank = |name: &str| LATER_SECTIONS.iter().position(|it| *it == name);
        let earlier = self.children(0).take_while(|(_, it)| rank(&it.name) <= rank(section));
        earlier.last().map_or(Place::Last, |(index, _)| Place::After(index))
    }

    fn inserted(&self, parent: usize, mut lines: Vec<String>, place: Place) -> Option<String> {
        let (element, mut text) = (self.elements.get(parent)?, self.text.to_owned());
        let indent_of = |it: &Element| indent_before(self.text, it.start);
        let step = self.children(0).find_map(|(_, it)| indent_of(it)).unwrap_or("  ");
        let outer = indent_of(element).unwrap_or_default();
        let Some((from, to)) = element.inside else {
            let slash = before_space(self.text, element.end.checked_sub(2)?);
            text.replace_range(slash..element.end, &format!("></{}>", element.name));
            return Document::read(&text)?.inserted(parent, lines, place);
        };
        let sibling = self.children(parent).filter_map(|(_, it)| indent_of(it)).last();
        let indent = sibling.map_or_else(|| format!("{outer}{step}"), str::to_owned);
        let at = match place {
            Place::First => self.past_comment(from),
            Place::Last => before_space(self.text, to),
            Place::After(index) => self.past_comment(self.elements.get(index)?.end),
        };
        if lines.len() > 1 && self.is_airy(parent) {
            lines
                .insert(if matches!(place, Place::First) { lines.len() } else { 0 }, String::new());
        }
        if at == before_space(self.text, to) && indent_before(self.text, to).is_none() {
            text.replace_range(at..to, &format!("{}{outer}", newline(self.text)));
        }
        insert_lines(&mut text, at, &lines, &indent, step);
        Some(text)
    }

    /// A comment that ends the line belongs to what precedes it.
    fn past_comment(&self, at: usize) -> usize {
        let line = self.text.get(at..).and_then(|it| it.split(['\r', '\n']).next()).unwrap_or("");
        let comment = line.trim().strip_prefix("<!--").and_then(|it| it.split_once("-->"));
        let is_rest = line.trim().is_empty() || comment.is_some_and(|(_, rest)| rest.is_empty());
        if is_rest { at + line.len() } else { at }
    }

    /// Whether blank lines set most of its larger children apart.
    fn is_airy(&self, parent: usize) -> bool {
        let larger = self.children(parent).skip(1).filter(|(it, _)| self.children(*it).count() > 0);
        let gaps =
            larger.filter_map(|(_, it)| self.text.get(before_space(self.text, it.start)..it.start));
        let (wide, narrow): (Vec<_>, Vec<_>) =
            gaps.partition(|gap| gap.matches(newline(self.text)).count() > 1);
        wide.len() > narrow.len()
    }
}
