//! Follows a stream from where it is opened, to learn whether anything else could close it.

use tree_sitter::Node;

use crate::java::Source;
use crate::java::syntax::{ancestors, descendants};
use crate::scan::code::{self, Call, Local, field, simple_name};

/// Classes of the JDK that close the stream that they are made around.
pub(super) const WRAPPERS: &str = "BufferedInputStream BufferedOutputStream BufferedReader \
    BufferedWriter CheckedInputStream CheckedOutputStream CipherInputStream CipherOutputStream \
    DataInputStream DataOutputStream DigestInputStream DigestOutputStream GZIPInputStream \
    GZIPOutputStream InputStreamReader JarInputStream JarOutputStream LineNumberReader \
    ObjectInputStream ObjectOutputStream OutputStreamWriter PrintStream PrintWriter \
    PushbackInputStream PushbackReader Scanner ZipInputStream ZipOutputStream";

/// Methods whose result needs the stream no more, besides those that start with `DETACHED_VERBS`.
const DETACHED: &str = "allMatch anyMatch available checkError collect count findAny findFirst \
    getFilePointer getLineNumber length max min noneMatch ready reduce size sum toArray toList \
    transferTo";
const DETACHED_VERBS: [&str; 4] = ["read", "next", "hasNext", "getNext"];

/// Types, and their methods that finish with a stream before they return and leave it open.
const BORROWERS: [(&str, &str); 7] = [
    ("Properties", "load store storeToXML"),
    ("KeyStore", "load store"),
    ("Files", "copy"),
    ("ImageIO", "read write"),
    ("IOUtils", "copy copyLarge readLines toByteArray toString write"),
    ("ByteStreams", "copy toByteArray"),
    ("StreamUtils", "copy copyToByteArray copyToString"),
];

/// A stream that only its own block knows of, and that no `finally` closes.
pub(super) struct Leak<'a> {
    /// `None` if the stream is used where it is made, and has no name.
    pub holder: Option<Local<'a>>,
    /// Every mention of the stream and of the variables that wrap it.
    pub uses: Vec<Node<'a>>,
}

pub(super) fn leak<'a>(source: &'a Source, opening: Node<'a>) -> Option<Leak<'a>> {
    let stream = outermost_wrapper(source, opening);
    let Some(holder) = Local::holding(source, stream) else {
        let closed = Call::on(source, stream).is_some_and(|call| call.name == "close");
        return (!closed && is_borrowed(source, stream))
            .then_some(Leak { holder: None, uses: vec![] });
    };
    let (mut uses, mut pending) = (Vec::new(), vec![holder]);
    while let Some(local) = pending.pop() {
        for used in local.uses(source) {
            let wrapped = outermost_wrapper(source, used);
            if holder.is_captured_at(used) || is_cleanup(source, wrapped, &holder) {
                return None;
            }
            match Local::holding(source, wrapped) {
                Some(wrapper) if wrapped != used => pending.push(wrapper),
                _ if is_borrowed(source, wrapped) => {}
                _ => return None,
            }
            uses.push(used);
        }
    }
    // With nothing between opening and closing, as when a file is emptied, nothing can leak.
    let closes = |used: &Node<'a>| Call::on(source, *used).is_some_and(|call| call.name == "close");
    let next = holder.declaration.next_named_sibling();
    let closed_at_once = uses
        .iter()
        .filter(|used| closes(used))
        .any(|used| used.parent().and_then(|call| call.parent()) == next);
    (!closed_at_once).then_some(Leak { holder: Some(holder), uses })
}

pub(super) fn listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|entry| entry == word)
}

pub(super) fn outermost_wrapper<'a>(source: &Source, stream: Node<'a>) -> Node<'a> {
    let wrapper = |inner: &Node<'a>| {
        code::taker_of(*inner).filter(|taker| taker.kind() == "object_creation_expression").filter(
            |new| {
                field(source, *new, "type")
                    .is_some_and(|class| listed(WRAPPERS, simple_name(class)))
            },
        )
    };
    std::iter::successors(Some(stream), wrapper).last().unwrap_or(stream)
}

/// Whether the author already closes the stream when something fails.
fn is_cleanup<'a>(source: &'a Source, used: Node<'a>, holder: &Local<'a>) -> bool {
    Call::on(source, used).is_some_and(|call| call.name == "close")
        && ancestors(used)
            .take_while(|around| *around != holder.block)
            .any(|around| matches!(around.kind(), "finally_clause" | "catch_clause"))
}

/// Whether this use of a stream is over when its statement is.
fn is_borrowed<'a>(source: &'a Source, used: Node<'a>) -> bool {
    if let Some(first) = Call::on(source, used) {
        // A channel is a second handle: it may be what is closed, or hold a lock on purpose.
        if first.name == "getChannel" {
            return false;
        }
        let mut chain = std::iter::successors(Some(first), |call| Call::on(source, call.node));
        return chain.any(|call| {
            listed(DETACHED, call.name)
                || DETACHED_VERBS.iter().any(|verb| call.name.starts_with(verb))
                || call.node.parent().is_some_and(|parent| parent.kind() == "expression_statement")
        });
    }
    if let Some(taker) = code::taker_of(used) {
        return borrows(source, taker).unwrap_or(false);
    }
    used.parent().is_some_and(|parent| match parent.kind() {
        "enhanced_for_statement" => true,
        "binary_expression" => matches!(field(source, parent, "operator"), Some("==" | "!=")),
        _ => false,
    })
}

fn borrows(source: &Source, call: Node<'_>) -> Option<bool> {
    let (receiver, method) = (field(source, call, "object")?, field(source, call, "name")?);
    let owner = simple_name(receiver);
    let declared = declared_types(source, owner);
    let is = |class: &str| {
        if declared.is_empty() { owner == class } else { declared.iter().all(|one| *one == class) }
    };
    let known = BORROWERS.iter().any(|(class, methods)| listed(methods, method) && is(class));
    Some(known || method == "transferTo")
}

/// The types of all of the file's variables that have this name.
fn declared_types<'a>(source: &'a Source, name: &str) -> Vec<&'a str> {
    descendants(source.root())
        .filter(|node| matches!(node.kind(), "variable_declarator" | "formal_parameter"))
        .filter(|node| field(source, *node, "name") == Some(name))
        .filter_map(|node| {
            let written =
                field(source, node, "type").or_else(|| field(source, node.parent()?, "type"))?;
            let made = || field(source, node.child_by_field_name("value")?, "type");
            Some(simple_name(if written == "var" { made().unwrap_or(written) } else { written }))
        })
        .collect()
}
