//! Turns a stream's declaration, and the statements that need it, into a try-with-resources.

use crate::java::syntax::{Kind, Node, Role};
use std::collections::HashSet;
use std::ops::Range;

use super::ownership::{self, WRAPPERS, listed};
use crate::java::{Edit, Source};
use crate::scan::code::{self, CROWDED, Call, Local, field, simple_name};
use crate::scan::rule::Declined;

/// Declared types, besides the wrappers, that can be a resource.
const CLOSEABLE: &str = "DirectoryStream FileInputStream FileOutputStream FileReader FileWriter \
    InputStream OutputStream RandomAccessFile Reader Stream Writer var";
/// Those whose `close` throws no checked exception.
const CLOSES_QUIETLY: &str = "PrintStream PrintWriter Scanner Stream";

const UNNAMED: Declined = Declined::unsure("The stream has no variable of its own to close.");
const UNHANDLED: Declined =
    Declined::unsure("Closing it can throw an `IOException`, which nothing here handles.");

pub(in crate::scan) fn fix<'a>(
    source: &'a Source,
    opening: Node<'a>,
) -> Result<Vec<Edit>, Declined> {
    let leak = ownership::leak(source, opening).ok_or(UNNAMED)?;
    let Some(holder) = leak.holder else {
        return name_and_wrap(source, ownership::outermost_wrapper(opening));
    };
    let declaration = holder.declaration;
    let class = field(declaration, Role::Type).map(simple_name).ok_or(UNNAMED)?;
    if declaration.parts().filter(|part| part.is(Kind::VariableDeclarator)).count() > 1 {
        return Err(CROWDED);
    }
    if !listed(CLOSEABLE, class) && !listed(WRAPPERS, class) {
        return Err(Declined::unsure(
            "The variable's type has no `close` method that Burnish knows.",
        ));
    }
    if !listed(CLOSES_QUIETLY, class) && !handles_io_exception(declaration) {
        return Err(UNHANDLED);
    }
    let last_use = leak.uses.iter().map(|used| used.end()).max();
    let last_use = last_use
        .ok_or(Declined::unsure("The stream is never used, and may be open on purpose."))?;
    let body = statements_to_wrap(&holder, last_use);
    layout(source, &holder, &body).ok_or(CROWDED)
}

/// For a stream that is made in the middle of a call, as in `settings.load(new FileReader(file))`.
fn name_and_wrap(source: &Source, stream: Node<'_>) -> Result<Vec<Edit>, Declined> {
    let statement = stream
        .ancestors()
        .find(|around| !matches!(around.kind(), Kind::MethodInvocation | Kind::ArgumentList))
        .filter(|around| matches!(around.kind(), Kind::ExpressionStatement | Kind::ReturnStatement))
        .ok_or(UNNAMED)?;
    let block = statement.parent().filter(|around| code::is_block(*around)).ok_or(UNNAMED)?;
    // The stream will be opened first, so nothing that can have an effect may precede it.
    let mut earlier = statement.descendants().filter(|node| node.end() <= stream.start());
    if earlier.any(|node| {
        node.kind().is_expression()
            && !node.is_leaf()
            && !matches!(node.kind(), Kind::FieldAccess | Kind::ClassLiteral)
    }) {
        return Err(UNNAMED);
    }
    let class = match field(stream, Role::Name) {
        None => field(stream, Role::Type).ok_or(UNNAMED)?,
        Some("getResourceAsStream" | "newInputStream" | "openStream") => input_stream(source),
        Some(_) => return Err(UNNAMED),
    };
    if !listed(CLOSES_QUIETLY, simple_name(class)) && !handles_io_exception(statement) {
        return Err(UNHANDLED);
    }
    let one_line = source.line_of(statement.start()) == source.line_of(statement.end());
    let frame = Frame::around(source, statement, block).filter(|_| one_line).ok_or(CROWDED)?;
    let end = code::end_of_own_line(source, statement).ok_or(CROWDED)?;
    let name = code::unused_name(source, stream, ["stream", "resource"]);
    let head = format!("try ({class} {name} = {}{}", stream.text(), frame.opening);
    Ok(vec![
        Edit::insert(statement.start(), format!("{head}{}{}", frame.new_line, frame.step)),
        Edit::replace(stream.range(), name),
        Edit::insert(end, format!("{}}}", frame.new_line)),
    ])
}

fn input_stream(source: &Source) -> &'static str {
    let mut imports = source.root().parts().map(|import| import.text());
    let imported =
        imports.any(|text| matches!(text, "import java.io.InputStream;" | "import java.io.*;"));
    if imported { "InputStream" } else { "java.io.InputStream" }
}

fn handles_io_exception(statement: Node<'_>) -> bool {
    let covers = |types: Node<'_>| {
        types.parts().any(|class| {
            matches!(simple_name(class.text()), "IOException" | "Exception" | "Throwable")
        })
    };
    let catches = |clause: &Node<'_>| {
        clause.descendants().find(|node| node.is(Kind::CatchType)).is_some_and(covers)
    };
    statement.ancestors().take_while(|around| !code::runs_later(*around)).any(|around| {
        let body = around.get(Role::Body);
        body.is_some_and(|body| body.range().contains(&statement.start()))
            && around.parts().any(|part| match part.kind() {
                Kind::Throws => covers(part),
                Kind::CatchClause => catches(&part),
                _ => false,
            })
    })
}

/// Those up to the stream's last use, and on for as long as a name that they declare is needed.
fn statements_to_wrap<'a>(holder: &Local<'a>, last_use: usize) -> Vec<Node<'a>> {
    let mut following: Vec<Node<'a>> = holder.block.parts().collect();
    following.retain(|statement| statement.start() >= holder.declaration.end());
    let mut declared = HashSet::new();
    let mut length = 0;
    for (index, statement) in following.iter().enumerate() {
        let mentions = |node: Node<'_>| {
            (code::names_variable(node) || node.is(Kind::TypeIdentifier))
                && declared.contains(node.text())
        };
        if statement.start() < last_use || statement.descendants().any(mentions) {
            declared.extend(following[length..=index].iter().flat_map(|one| declares(*one)));
            length = index + 1;
        }
    }
    following.truncate(length);
    following
}

/// The names that a statement may bring into scope for those after it.
fn declares<'a>(statement: Node<'a>) -> Vec<&'a str> {
    let patterns = statement
        .descendants()
        .filter(|node| node.is(Kind::InstanceofExpression))
        .flat_map(|test| {
            let tested = test.get(Role::Left).map_or(0, |left| left.end());
            test.descendants().filter(move |node| node.start() >= tested)
        })
        .filter(|node| node.is(Kind::Identifier))
        .map(|name| name.text());
    let declarators = statement.parts().filter(|part| part.is(Kind::VariableDeclarator));
    let class = Some(statement).filter(|statement| statement.kind().is_type_declaration());
    declarators.chain(class).filter_map(|node| field(node, Role::Name)).chain(patterns).collect()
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
        let indent = source.indent_at(statement.start());
        let step = indent.strip_prefix(source.indent_at(block.end() - 1))?;
        let new_line = format!("{}{indent}", source.newline_at(statement.start()));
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
    let indent = source.indent_at(declaration.start());
    let head_end = code::end_of_own_line(source, declaration)?;
    let end = code::end_of_own_line(source, *body.last()?)?;
    let mut edits = vec![
        Edit::insert(declaration.start(), "try ("),
        Edit::replace(declaration.end() - 1..declaration.end(), opening),
        Edit::insert(end, format!("{new_line}}}")),
    ];
    let dropped = redundant_close(source, holder, body).unwrap_or_default();
    // The spaces in a text block are part of its value.
    let literals: Vec<Range<usize>> = holder
        .block
        .descendants()
        .filter(|node| node.is(Kind::StringLiteral))
        .map(|node| node.range())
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
        statement.is(Kind::ReturnStatement)
            && statement.parts().all(|value| value.is(Kind::Identifier))
    };
    let statement = *body.iter().rev().find(|statement| !does_nothing(statement))?;
    let receiver = statement.first_part()?.get(Role::Object)?;
    let closes = statement.is(Kind::ExpressionStatement)
        && receiver.text() == holder.name
        && Call::on(receiver)?.name == "close";
    let end = code::end_of_own_line(source, statement)?;
    let commented = !source.text()[statement.end()..end].trim().is_empty();
    let previous_end = source.text()[..statement.start()].trim_end().len();
    let from = previous_end + source.text()[previous_end..].find(['\r', '\n'])?;
    (closes && !commented && code::starts_its_line(source, statement)).then_some(from..end)
}
