//! Follows a stream from where it is opened, to learn whether anything else could close it.

use crate::java::Source;
use crate::java::syntax::{Kind, Node, Role};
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
    let stream = outermost_wrapper(opening);
    let Some(holder) = Local::holding(stream) else {
        let closed = Call::on(stream).is_some_and(|call| call.name == "close");
        return (!closed && is_borrowed(source, stream))
            .then_some(Leak { holder: None, uses: vec![] });
    };
    let (mut uses, mut pending) = (Vec::new(), vec![holder]);
    while let Some(local) = pending.pop() {
        for used in local.uses() {
            let wrapped = outermost_wrapper(used);
            if holder.is_captured_at(used) || is_cleanup(wrapped, &holder) {
                return None;
            }
            match Local::holding(wrapped) {
                Some(wrapper) if wrapped != used => pending.push(wrapper),
                _ if is_borrowed(source, wrapped) => {}
                _ => return None,
            }
            uses.push(used);
        }
    }
    // With nothing between opening and closing, as when a file is emptied, nothing can leak.
    let closes = |used: &Node<'a>| Call::on(*used).is_some_and(|call| call.name == "close");
    let next = holder.declaration.next();
    let closed_at_once = uses
        .iter()
        .filter(|used| closes(used))
        .any(|used| used.parent().and_then(|call| call.parent()) == next);
    (!closed_at_once).then_some(Leak { holder: Some(holder), uses })
}

pub(super) fn listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|entry| entry == word)
}

pub(super) fn outermost_wrapper<'a>(stream: Node<'a>) -> Node<'a> {
    let wrapper = |inner: &Node<'a>| {
        code::taker_of(*inner).filter(|taker| taker.is(Kind::ObjectCreationExpression)).filter(
            |new| field(*new, Role::Type).is_some_and(|class| listed(WRAPPERS, simple_name(class))),
        )
    };
    std::iter::successors(Some(stream), wrapper).last().unwrap_or(stream)
}

/// Whether the author already closes the stream when something fails.
fn is_cleanup<'a>(used: Node<'a>, holder: &Local<'a>) -> bool {
    Call::on(used).is_some_and(|call| call.name == "close")
        && used
            .ancestors()
            .take_while(|around| *around != holder.block)
            .any(|around| matches!(around.kind(), Kind::FinallyClause | Kind::CatchClause))
}

/// Whether this use of a stream is over when its statement is.
fn is_borrowed<'a>(source: &'a Source, used: Node<'a>) -> bool {
    if let Some(first) = Call::on(used) {
        // A channel is a second handle: it may be what is closed, or hold a lock on purpose.
        if first.name == "getChannel" {
            return false;
        }
        let mut chain = std::iter::successors(Some(first), |call| Call::on(call.node));
        return chain.any(|call| {
            listed(DETACHED, call.name)
                || DETACHED_VERBS.iter().any(|verb| call.name.starts_with(verb))
                || call.node.parent().is_some_and(|parent| parent.is(Kind::ExpressionStatement))
        });
    }
    if let Some(taker) = code::taker_of(used) {
        return borrows(source, taker).unwrap_or(false);
    }
    used.parent().is_some_and(|parent| match parent.kind() {
        Kind::EnhancedForStatement => true,
        Kind::BinaryExpression => matches!(field(parent, Role::Operator), Some("==" | "!=")),
        _ => false,
    })
}

fn borrows(source: &Source, call: Node<'_>) -> Option<bool> {
    let (receiver, method) = (field(call, Role::Object)?, field(call, Role::Name)?);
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
    source
        .root()
        .descendants()
        .filter(|node| matches!(node.kind(), Kind::VariableDeclarator | Kind::FormalParameter))
        .filter(|node| field(*node, Role::Name) == Some(name))
        .filter_map(|node| {
            let written = field(node, Role::Type).or_else(|| field(node.parent()?, Role::Type))?;
            let made = || field(node.get(Role::Value)?, Role::Type);
            Some(simple_name(if written == "var" { made().unwrap_or(written) } else { written }))
        })
        .collect()
}
