//! Writes the new constructor. It takes over the old one's body, which so stays where it is.

use super::owner::Owner;
use super::quiet::is_own_field;
use super::sites::{Place, Site, local_for};
use super::wiring::is_spring_bean;
use crate::java::Source;
use crate::java::symbols::Flags;
use crate::restructure::prelude::*;
use crate::restructure::region::end_with_comment;
use crate::rules::shared::columns::{limit, width};
use crate::rules::shared::indentation::{starts_line, step};

/// `mark` is an annotation for the old constructor, without its `@`.
pub(super) fn edits<'a>(
    file: &File<'a>,
    owner: &Owner<'a>,
    sites: &[&Site<'a>],
    mark: Option<&str>,
) -> Vec<Edit> {
    let writer = Writer::new(file, owner, sites);
    let mut edits = writer.new_fields();
    edits.extend(sites.iter().flat_map(|it| removal(file, it)));
    match owner.root.and_then(|it| Some((it, it.get(Role::Body)?))) {
        Some((root, block)) => edits.extend(writer.splitting(root, block, mark)),
        None => edits.push(writer.both_constructors()),
    }
    layout::close_gaps(file.source(), edits)
}

/// Takes the creation from where it was.
fn removal<'a>(file: &File<'a>, site: &Site<'a>) -> Vec<Edit> {
    let by_name = |node: Node<'a>| Edit::replace(node.range(), &site.name);
    match &site.place {
        Place::Initialiser(declarator) => {
            let name = declarator.get(Role::Name).unwrap_or(*declarator);
            vec![Edit::delete(name.end()..declarator.end())]
        }
        Place::Constructor(assignment) => {
            let bare = assignment.get(Role::Left).and_then(|it| it.of(Kind::Identifier));
            bare.map(|it| Edit::insert(it.start(), "this."))
                .into_iter()
                .chain([by_name(site.creation)])
                .collect()
        }
        Place::Methods(creations) => {
            let in_method = |creation: &Node<'a>| {
                let Some(local) = local_for(*creation) else { return vec![by_name(*creation)] };
                let uses = file.references(local).into_iter().flatten().map(by_name);
                uses.chain(local.parent().map(|it| layout::remove(file.source(), it.range())))
                    .collect()
            };
            creations.iter().flat_map(in_method).collect()
        }
    }
}

struct Writer<'w, 'a> {
    file: &'w File<'a>,
    source: &'a Source,
    owner: &'w Owner<'a>,
    sites: &'w [&'w Site<'a>],
    newline: &'static str,
    step: &'a str,
    /// Of a member.
    indent: String,
    /// With what stands between it and a signature.
    brace: String,
}

impl<'w, 'a> Writer<'w, 'a> {
    fn new(file: &'w File<'a>, owner: &'w Owner<'a>, sites: &'w [&'w Site<'a>]) -> Self {
        let source = file.source();
        let (newline, step) = (source.newline_at(owner.body.start()), step(source, owner.body));
        let indent = format!("{}{step}", source.indent_at(owner.class.start()));
        let mut members = owner.root.into_iter().chain(owner.body.parts());
        let block = members.find_map(|it| it.get(Role::Body)?.of(Kind::Block));
        let is_below = block.is_some_and(|it| starts_line(source, it.start()));
        let brace = if is_below { format!("{newline}{indent}{{") } else { " {".to_owned() };
        Self { file, source, owner, sites, newline, step, indent, brace }
    }

    /// The last of the fields that stand before all code.
    fn last_field(&self) -> Option<Node<'a>> {
        let leading = self.owner.body.parts().take_while(|it| !it.kind().is_callable());
        leading.filter(|it| it.is(Kind::FieldDeclaration)).last()
    }

    fn end_of_fields(&self) -> usize {
        let last = self.last_field().or(self.owner.body.token("{"));
        end_with_comment(self.file, last.unwrap_or(self.owner.body))
    }

    fn new_fields(&self) -> Vec<Edit> {
        let Self { newline, indent, .. } = self;
        let new = self.sites.iter().filter(|it| matches!(it.place, Place::Methods(_)));
        let lines = new
            .map(|it| format!("{newline}{indent}private final {} {};", it.written.text(), it.name));
        let text: String = lines.collect();
        let is_apart = match self.last_field() {
            Some(field) => field.has_modifier("static"),
            None => self.has_gap_at(self.end_of_fields()),
        };
        let gap = if is_apart { newline } else { "" };
        (!text.is_empty())
            .then(|| Edit::insert(self.end_of_fields(), format!("{gap}{text}")))
            .into_iter()
            .collect()
    }

    fn has_gap_at(&self, offset: usize) -> bool {
        let next = self.source.line_at(self.source.line_at(offset).end);
        self.source.text().get(next).is_some_and(|it| it.trim().is_empty())
    }

    fn both_constructors(&self) -> Edit {
        let Self { newline, indent, brace, .. } = self;
        let at = self.end_of_fields();
        let old = format!("{}{}(){brace}", access(self.owner.class), self.owner.name);
        let gap = if self.has_gap_at(at) { "" } else { newline };
        let (middle, assignments) = (self.delegation_and_signature(), self.assignments());
        Edit::insert(
            at,
            format!("{newline}{newline}{indent}{old}{middle}{assignments}{newline}{indent}}}{gap}"),
        )
    }

    fn splitting(&self, root: Node<'a>, block: Node<'a>, mark: Option<&str>) -> Vec<Edit> {
        let Self { newline, indent, .. } = self;
        let mut edits = Vec::new();
        edits.extend(mark.map(|it| Edit::insert(root.start(), format!("@{it}{newline}{indent}"))));
        edits.push(Edit::insert(block.start() + 1, self.delegation_and_signature()));
        let before = block.parts().take_while(|it| self.only_stores(*it)).last();
        let at = end_with_comment(self.file, before.or(block.token("{")).unwrap_or(block));
        let assignments = self.assignments();
        if assignments.is_empty() {
            return edits;
        }
        edits.push(Edit::insert(at, assignments));
        let closing = block.end() - 1;
        let rest = self.source.text().get(at..closing).unwrap_or_default();
        if rest.trim().is_empty() && !starts_line(self.source, closing) {
            edits.push(Edit::replace(at..closing, format!("{newline}{indent}")));
        }
        edits
    }

    /// Whether the new assignments may wait until after it.
    fn only_stores(&self, statement: Node<'a>) -> bool {
        let assignment = statement.first_part().filter(|it| it.operator() == Some("="));
        let is_given = |value: Node<'a>| {
            self.file.local(value).is_some() || self.sites.iter().any(|it| it.creation == value)
        };
        statement.is(Kind::ExplicitConstructorInvocation)
            || assignment.is_some_and(|it| {
                it.get(Role::Left).is_some_and(|it| is_own_field(self.file, it))
                    && it.get(Role::Right).is_some_and(is_given)
            })
    }

    fn assignments(&self) -> String {
        let Self { newline, indent, step, .. } = self;
        let unset = self.sites.iter().filter(|it| !matches!(it.place, Place::Constructor(_)));
        unset.map(|it| format!("{newline}{indent}{step}this.{0} = {0};", it.name)).collect()
    }

    /// From after the old constructor's `{` to after the new one's.
    fn delegation_and_signature(&self) -> String {
        let Self { newline, indent, step, brace, owner, .. } = self;
        let passed = owner.parameters().filter_map(Node::name);
        let arguments = passed.chain(self.sites.iter().map(|it| it.creation.text()));
        let call = self.listed(&format!("{indent}{step}"), "this", arguments.map(str::to_owned));

        let mut own = owner.parameters().peekable();
        let likes_final = own.peek().is_some() && own.all(|it| it.has_modifier("final"));
        let is_captured = self.file.level() < 8
            && owner.statements().flat_map(Node::descendants).any(|it| it.is(Kind::TypeBody));
        let finality = |is_final| if is_final { "final " } else { "" };
        // Annotations such as `@Qualifier` speak to the container, which calls the old constructor.
        let old = owner.parameters().map(|it| {
            let start = it.get(Role::Type).unwrap_or(it).start();
            let declared = self.source.text().get(start..it.end()).unwrap_or_default();
            format!("{}{declared}", finality(it.has_modifier("final")))
        });
        let new = self.sites.iter().map(|it| {
            format!("{}{} {}", finality(likes_final || is_captured), it.written.text(), it.name)
        });
        let head = format!("{}{}", self.new_access(), owner.name);
        let signature = self.listed(indent, &head, old.chain(new));
        let throws =
            owner.root.and_then(|it| it.part(Kind::Throws)).map(|it| format!(" {}", it.text()));
        let throws = throws.unwrap_or_default();
        format!("{newline}{call};{newline}{indent}}}{newline}{newline}{signature}{throws}{brace}")
    }

    /// A library's API grows only by its maintainers' choice, and mappers and JAX-RS look at public
    /// constructors. But a Spring bean may be set up from any package.
    fn new_access(&self) -> &'static str {
        let is_open = |site: &&Site<'a>| {
            let class =
                self.file.resolve(site.written).and_then(|it| self.file.class(it.class_name()?));
            class.is_none_or(|it| it.flags.has(Flags::PUBLIC))
        };
        let class = self.owner.class;
        let is_shared = is_spring_bean(self.file, class)
            && class.annotation_among("Path").is_none()
            && self.sites.iter().all(is_open);
        if is_shared && self.owner.root.unwrap_or(class).has_modifier("public") {
            "public "
        } else {
            ""
        }
    }

    /// `head(a, b)`, wrapped where the line would grow too long.
    fn listed(&self, indent: &str, head: &str, items: impl Iterator<Item = String>) -> String {
        let limit = limit(self.source, self.owner.body.start());
        let mut text = format!("{indent}{head}(");
        for (index, item) in items.enumerate() {
            let line = text.rsplit(['\n', '\r']).next().unwrap_or_default();
            let separator = match index {
                0 => String::new(),
                _ if width(line) + width(&item) + ", ) {".len() <= limit => ", ".to_owned(),
                _ => format!(",{}{indent}{}", self.newline, self.step.repeat(2)),
            };
            text.extend([separator, item]);
        }
        text + ")"
    }
}

/// That which an implicit constructor has.
fn access(class: Node<'_>) -> &'static str {
    let all = ["public ", "protected ", "private "];
    all.into_iter().find(|it| class.has_modifier(it.trim_end())).unwrap_or_default()
}
