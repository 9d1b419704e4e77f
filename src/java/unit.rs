//! One file with all that can be known from it alone, gathered in one walk.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use super::declarations::Declarations;
use super::javadoc::{self, Role};
use super::syntax::{descendants, is_identifier, parts, segments};
use super::{Import, Source, generated};

pub(crate) struct Unit {
    pub source: Source,
    /// Empty for the unnamed package.
    pub package: String,
    /// In source order, each with the offset at which it starts.
    pub imports: Vec<(usize, Import)>,
    pub(super) declarations: Declarations,
    pub(super) is_marked_generated: bool,
    /// By kind, the positions of the named nodes in the tree's preorder.
    nodes: HashMap<u16, Vec<usize>>,
    mentions: HashMap<Box<str>, Vec<Mention>>,
    comments: Vec<Range<usize>>,
    documented_types: HashSet<Box<str>>,
}

/// A name outside the imports: in code, where its declaration counts too, or in a Javadoc
/// reference.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mention {
    pub offset: usize,
    /// It follows `.`, `::` or `#`, so neither an import nor a local can be meant.
    pub is_qualified: bool,
}

impl Unit {
    pub(crate) fn new(source: Source) -> Self {
        let package = package_of(&source);
        let mut declarations = Declarations::default();
        let (mut imports, mut comments) = (Vec::new(), Vec::new());
        let mut nodes: HashMap<u16, Vec<usize>> = HashMap::new();
        let mut mentions: HashMap<&str, Vec<Mention>> = HashMap::new();
        let mut documented_types = HashSet::new();

        let mut around: Vec<Node<'_>> = Vec::new();
        let (mut import_end, mut follows_dot) = (0, false);
        for (index, node) in descendants(source.root()).enumerate() {
            let offset = node.start_byte();
            while around.pop_if(|outer| outer.end_byte() <= offset).is_some() {}
            if node.is_extra() {
                comments.push(node.byte_range());
                let references = javadoc::references(source.text_of(node));
                for (name, role) in references.into_iter().flat_map(javadoc::names) {
                    let is_qualified = role == Role::Member;
                    mentions.entry(name).or_default().push(Mention { offset, is_qualified });
                    documented_types.extend((!is_qualified).then(|| name.into()));
                }
                continue;
            }
            if node.kind() == "import_declaration" {
                imports.push((offset, Import::of(&source, node)));
                import_end = node.end_byte();
            } else if is_identifier(node) && offset >= import_end {
                let mention = Mention { offset, is_qualified: follows_dot };
                mentions.entry(source.text_of(node)).or_default().push(mention);
            }
            if node.is_named() {
                nodes.entry(node.kind_id()).or_default().push(index);
                declarations.visit(&source, &package, (index, node), &around);
            }
            if node.child_count() == 0 {
                follows_dot = matches!(node.kind(), "." | "::");
            } else {
                follows_dot = false;
                around.push(node);
            }
        }

        let mentions = mentions.into_iter().map(|(name, all)| (name.into(), all)).collect();
        Self {
            is_marked_generated: generated::has_generated_marker(&source),
            source,
            package,
            imports,
            declarations,
            nodes,
            mentions,
            comments,
            documented_types,
        }
    }

    /// The nodes of one kind, in source order.
    pub(crate) fn nodes(&self, kind: &str) -> impl Iterator<Item = Node<'_>> + use<'_> {
        let root = self.source.root();
        let mut cursor = root.walk();
        let found = self.nodes.get(&root.language().id_for_node_kind(kind, true));
        found.into_iter().flatten().map(move |index| {
            cursor.goto_descendant(*index);
            cursor.node()
        })
    }

    pub(super) fn node(&self, index: usize) -> Node<'_> {
        let mut cursor = self.source.root().walk();
        cursor.goto_descendant(index);
        cursor.node()
    }

    /// In source order.
    pub(crate) fn mentions(&self, name: &str) -> &[Mention] {
        self.mentions.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn is_mentioned_in(&self, name: &str, range: Range<usize>) -> bool {
        let all = self.mentions(name);
        let first = all.partition_point(|mention| mention.offset < range.start);
        all.get(first).is_some_and(|mention| mention.offset < range.end)
    }

    /// The simple names in Javadoc references, in no order.
    pub(crate) fn documented_types(&self) -> impl Iterator<Item = &str> {
        self.documented_types.iter().map(|name| &**name)
    }

    /// The comments that lie at least partly in `range`.
    pub(crate) fn comments_in(&self, range: Range<usize>) -> &[Range<usize>] {
        let first = self.comments.partition_point(|comment| comment.end <= range.start);
        let rest = &self.comments[first..];
        &rest[..rest.partition_point(|comment| comment.start < range.end)]
    }
}

fn package_of(source: &Source) -> String {
    let declaration = parts(source.root()).into_iter().find(|n| n.kind() == "package_declaration");
    let name = declaration.and_then(|declaration| parts(declaration).pop());
    name.map(|name| segments(source, name).join(".")).unwrap_or_default()
}
