//! Turns a stream's declaration, and the statements that need it, into a try-with-resources.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::ownership::{self, WRAPPERS, listed};
use crate::java::syntax::{ancestors, descendants, parts};
use crate::java::{Edit, Source};
use crate::scan::catalogue::Declined;
use crate::scan::code::{self, CROWDED, Call, Local, field, simple_name};

/// Declared types, besides the wrappers, that can be a resource.
const CLOSEABLE: &str = "DirectoryStream FileInputStream FileOutputStream FileReader FileWriter \
    InputStream OutputStream RandomAccessFile Reader Stream Writer var";
/// Those whose `close` throws no checked exception.
const CLOSES_QUIETLY: &str = "PrintStream PrintWriter Scanner Stream";

const UNNAMED: Declined = Declined("The stream has no variable of its own to close.");
const UNHANDLED: Declined =
    Declined("Closing it can throw an `IOException`, which nothing here handles.");

pub(in crate::scan) fn fix<'a>(
    source: &'a Source,
    opening: Node<'a>,
) -> Result<Vec<Edit>, Declined> {
    let leak = ownership::leak(source, opening).ok_or(UNNAMED)?;
    let Some(holder) = leak.holder else {
        return name_and_wrap(source, ownership::outermost_wrapper(source, opening));
    };
    let declaration = holder.declaration;
    let class = field(source, declaration, "type").map(simple_name).ok_or(UNNAMED)?;
    if parts(declaration).iter().filter(|part| part.kind() == "variable_declarator").count() > 1 {
        return Err(CROWDED);
    }
    if !listed(CLOSEABLE, class) && !listed(WRAPPERS, class) {
        return Err(Declined("The variable's type has no `close` method that Burnish knows."));
    }
    if !listed(CLOSES_QUIETLY, class) && !handles_io_exception(source, declaration) {
        return Err(UNHANDLED);
    }
    let last_use = leak.uses.iter().map(Node::end_byte).max();
    let last_use =
        last_use.ok_or(Declined("The stream is never used, and may be open on purpose."))?;
    let body = statements_to_wrap(source, &holder, last_use);
    layout(source, &holder, &body).ok_or(CROWDED)
}

/// For a stream that is made in the middle of a call, as in `settings.load(new FileReader(file))`.
fn name_and_wrap(source: &Source, stream: Node<'_>) -> Result<Vec<Edit>, Declined> {
    let statement = ancestors(stream)
        .find(|around| !matches!(around.kind(), "method_invocation" | "argument_list"))
        .filter(|around| matches!(around.kind(), "expression_statement" | "return_statement"))
        .ok_or(UNNAMED)?;
    let block = statement.parent().filter(|around| code::is_block(*around)).ok_or(UNNAMED)?;
    // The stream will be opened first, so nothing that can have an effect may precede it.
    let mut earlier = descendants(statement).filter(|node| node.end_byte() <= stream.start_byte());
    if earlier
        .any(|node| node.kind().ends_with("_expression") || node.kind() == "method_invocation")
    {
        return Err(UNNAMED);
    }
    let class = match field(source, stream, "name") {
        None => field(source, stream, "type").ok_or(UNNAMED)?,
        Some("getResourceAsStream" | "newInputStream" | "openStream") => input_stream(source),
        Some(_) => return Err(UNNAMED),
    };
    if !listed(CLOSES_QUIETLY, simple_name(class)) && !handles_io_exception(source, statement) {
        return Err(UNHANDLED);
    }
    let one_line = statement.start_position().row == statement.end_position().row;
    let frame = Frame::around(source, statement, block).filter(|_| one_line).ok_or(CROWDED)?;
    let end = code::end_of_own_line(source, statement).ok_or(CROWDED)?;
    let name = code::unused_name(source, stream, ["stream", "resource"]);
    let head = format!("try ({class} {name} = {}{}", source.text_of(stream), frame.opening);
    Ok(vec![
        Edit::insert(statement.start_byte(), format!("{head}{}{}", frame.new_line, frame.step)),
        Edit::replace(stream.byte_range(), name),
        Edit::insert(end, format!("{}}}", frame.new_line)),
    ])
}

fn input_stream(source: &Source) -> &'static str {
    let mut imports = parts(source.root()).into_iter().map(|import| source.text_of(import));
    let imported =
        imports.any(|text| matches!(text, "import java.io.InputStream;" | "import java.io.*;"));
    if imported { "InputStream" } else { "java.io.InputStream" }
}

fn handles_io_exception(source: &Source, statement: Node<'_>) -> bool {
    let covers = |types: Node<'_>| {
        parts(types).into_iter().any(|class| {
            matches!(simple_name(source.text_of(class)), "IOException" | "Exception" | "Throwable")
        })
    };
    let catches = |clause: &Node<'_>| {
        descendants(*clause).find(|node| node.kind() == "catch_type").is_some_and(covers)
    };
    ancestors(statement).take_while(|around| !code::runs_later(*around)).any(|around| {
        let body = around.child_by_field_name("body");
        body.is_some_and(|body| body.byte_range().contains(&statement.start_byte()))
            && parts(around).iter().any(|part| match part.kind() {
                "throws" => covers(*part),
                "catch_clause" => catches(part),
                _ => false,
            })
    })
}

/// Those up to the stream's last use, and on for as long as a name that they declare is needed.
fn statements_to_wrap<'a>(source: &Source, holder: &Local<'a>, last_use: usize) -> Vec<Node<'a>> {
    let mut following = parts(holder.block);
    following.retain(|statement| statement.start_byte() >= holder.declaration.end_byte());
    let mut declared = HashSet::new();
    let mut length = 0;
    for (index, statement) in following.iter().enumerate() {
        let mentions = |node: Node<'_>| {
            (code::names_variable(node) || node.kind() == "type_identifier")
                && declared.contains(source.text_of(node))
        };
        if statement.start_byte() < last_use || descendants(*statement).any(mentions) {
            declared
                .extend(following[length..=index].iter().flat_map(|one| declares(source, *one)));
            length = index + 1;
        }
    }
    following.truncate(length);
    following
}

/// The names that a statement may bring into scope for those after it.
fn declares<'a>(source: &'a Source, statement: Node<'_>) -> Vec<&'a str> {
    let patterns = descendants(statement)
        .filter(|node| node.kind() == "instanceof_expression")
        .flat_map(|test| {
            let tested = test.child_by_field_name("left").map_or(0, |left| left.end_byte());
            descendants(test).filter(move |node| node.start_byte() >= tested)
        })
        .filter(|node| node.kind() == "identifier")
        .map(|name| source.text_of(name));
    let declarators =
        parts(statement).into_iter().filter(|part| part.kind() == "variable_declarator");
    let class = Some(statement).filter(|statement| statement.kind().ends_with("_declaration"));
    declarators
        .chain(class)
        .filter_map(|node| field(source, node, "name"))
        .chain(patterns)
        .collect()
}

/// How the block around a statement is laid out, for a new block to match.
struct Frame<'a> {
    /// From the `)` of the resource to the `{`.
    opening: String,
    /// A line break and the statement's indentation.
    new_line: String,
    /// One more level of indentation.
    step: &'a str,
}

impl<'a> Frame<'a> {
    fn around(source: &'a Source, statement: Node<'_>, block: Node<'_>) -> Option<Self> {
        let indent = source.indent_at(statement.start_byte());
        let step = indent.strip_prefix(source.indent_at(block.end_byte() - 1))?;
        let new_line = format!("{}{indent}", source.newline_at(statement.start_byte()));
        let gap = if code::starts_its_line(source, block) { &new_line } else { " " };
        let opening = format!("){gap}{{");
        (!step.is_empty() && code::starts_its_line(source, statement)).then_some(Self {
            opening,
            new_line,
            step,
        })
    }
}

fn layout<'a>(source: &'a Source, holder: &Local<'a>, body: &[Node<'a>]) -> Option<Vec<Edit>> {
    let declaration = holder.declaration;
    let Frame { opening, new_line, step } = Frame::around(source, declaration, holder.block)?;
    let indent = source.indent_at(declaration.start_byte());
    let head_end = code::end_of_own_line(source, declaration)?;
    let end = code::end_of_own_line(source, *body.last()?)?;
    let mut edits = vec![
        Edit::insert(declaration.start_byte(), "try ("),
        Edit::replace(declaration.end_byte() - 1..declaration.end_byte(), opening),
        Edit::insert(end, format!("{new_line}}}")),
    ];
    let dropped = redundant_close(source, holder, body).unwrap_or_default();
    // The spaces in a text block are part of its value.
    let literals: Vec<Range<usize>> = descendants(holder.block)
        .filter(|node| node.kind() == "string_literal")
        .map(|node| node.byte_range())
        .collect();
    let mut next = source.line_at(head_end).end;
    while next < end {
        let line = next;
        next = source.line_at(line).end;
        let text = &source.text()[line..next];
        let in_literal = literals.iter().any(|literal| literal.start < line && line < literal.end);
        if !text.trim().is_empty()
            && !in_literal
            && !dropped.contains(&line)
            && text.starts_with(indent)
        {
            edits.push(Edit::insert(line + indent.len(), step));
        }
    }
    edits.extend((!dropped.is_empty()).then(|| Edit::delete(dropped)));
    Some(edits)
}

/// The line of a `close()` that the end of the block now does at the same moment.
fn redundant_close<'a>(
    source: &'a Source,
    holder: &Local<'a>,
    body: &[Node<'a>],
) -> Option<Range<usize>> {
    let does_nothing = |statement: &&Node<'_>| {
        statement.kind() == "return_statement"
            && parts(**statement).iter().all(|value| value.kind() == "identifier")
    };
    let statement = *body.iter().rev().find(|statement| !does_nothing(statement))?;
    let receiver = parts(statement).first()?.child_by_field_name("object")?;
    let closes = statement.kind() == "expression_statement"
        && source.text_of(receiver) == holder.name
        && Call::on(source, receiver)?.name == "close";
    let end = code::end_of_own_line(source, statement)?;
    let commented = !source.text()[statement.end_byte()..end].trim().is_empty();
    let previous_end = source.text()[..statement.start_byte()].trim_end().len();
    let from = previous_end + source.text()[previous_end..].find(['\r', '\n'])?;
    (closes && !commented && code::starts_its_line(source, statement)).then_some(from..end)
}
