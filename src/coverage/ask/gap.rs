//! The pieces of a class that the model is asked about, one at a time.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::coverage::target::Exercised;
use crate::java::Home;
use crate::java::syntax::{Kind, Node, Role};
use crate::model::{Data, Subject};

/// A class of at most so many lines is shown whole.
const SMALL_CLASS: usize = 50;
pub(super) const MISSED: &str = "// <-- NOT RUN";
pub(super) const PARTLY: &str = "// <-- BRANCH NOT TAKEN";

/// A method, a constructor or a small class, with a line or a branch that no test runs.
pub(super) struct Gap {
    pub subject: Subject,
    pub lines: RangeInclusive<usize>,
    /// The names that a test calls to get there.
    pub entries: Vec<String>,
    /// For private code, the methods that lead to it, from one that tests can call.
    pub callers: Vec<Data>,
    /// For a member, its class with only fields and constructors.
    pub class: Option<Data>,
}

impl Gap {
    /// Those with the most to gain first. Code that no test could call has none.
    pub(super) fn all_in(home: &Home, exercised: &Exercised) -> Vec<Self> {
        let mut gaps = Vec::new();
        for class in home.unit.source.root().parts().filter(|it| it.kind().is_type_declaration()) {
            let inside = class.descendants_while(|it| !it.kind().is_callable());
            let members: Vec<_> = inside
                .filter(|it| it.kind().is_callable() && it.get(Role::Body).is_some())
                .collect();
            let open = || members.iter().filter(|it| worth(&lines(home, **it), exercised) > 0);
            if lines(home, class).count() <= SMALL_CLASS {
                let entries = open().filter_map(|it| it.name()).map(str::to_owned).collect();
                let (subject, lines) = (subject(home, class), lines(home, class));
                gaps.push(Self { subject, lines, entries, callers: Vec::new(), class: None });
            } else {
                gaps.extend(open().filter_map(|member| Self::of(home, *member, &members)));
            }
        }
        gaps.retain(|gap| gap.is_open(exercised));
        gaps.sort_by_key(|gap| std::cmp::Reverse(worth(&gap.lines, exercised)));
        gaps
    }

    fn of<'a>(home: &'a Home, member: Node<'a>, members: &[Node<'a>]) -> Option<Self> {
        let way = way_to(member, members)?;
        let callers = way.iter().filter(|it| **it != member);
        Some(Self {
            subject: subject(home, member),
            lines: lines(home, member),
            entries: way.first().and_then(|it| it.name()).map(str::to_owned).into_iter().collect(),
            callers: callers.map(|it| Data { kind: "caller", ..subject(home, *it).code }).collect(),
            class: way.first().and_then(|entry| skeleton(home, *entry)),
        })
    }

    pub(super) fn is_open(&self, exercised: &Exercised) -> bool {
        worth(&self.lines, exercised) > 0
    }

    /// Its code, with a mark on each line that is still wanted.
    pub(super) fn marked(&self, exercised: &Exercised) -> Data {
        let code = &self.subject.code;
        let text = code.text.replace("\r\n", "\n");
        let numbered = text.split(['\n', '\r']).zip(code.line.unwrap_or(1)..);
        let lines = numbered.map(|(line, number)| match number {
            _ if exercised.missed.contains(&number) => format!("{line} {MISSED}\n"),
            _ if exercised.partly.contains(&number) => format!("{line} {PARTLY}\n"),
            _ => format!("{line}\n"),
        });
        Data { text: lines.collect(), ..code.clone() }
    }
}

pub(super) fn is_marked(line: &str) -> bool {
    line.ends_with(MISSED) || line.ends_with(PARTLY)
}

fn worth(lines: &RangeInclusive<usize>, exercised: &Exercised) -> usize {
    2 * exercised.missed.range(lines.clone()).count()
        + exercised.partly.range(lines.clone()).count()
}

fn lines(home: &Home, node: Node<'_>) -> RangeInclusive<usize> {
    home.unit.source.line_of(node.start())..=home.unit.source.line_of(node.end())
}

/// With the comment before it, which tells what it is meant to do.
fn subject(home: &Home, node: Node<'_>) -> Subject {
    let (source, path) = (&home.unit.source, home.path.to_string());
    let text = |range| source.text().get(range).unwrap_or_default();
    let comment = source.comments_in(0..node.start()).last().filter(|it| {
        text(it.end..node.start()).trim().is_empty() && text((*it).clone()).starts_with("/**")
    });
    let range = comment.map_or(node.start(), |it| it.start)..node.end();
    let (line, indent) = (Some(source.line_of(range.start)), source.indent_at(range.start));
    let text = format!("{indent}{}", text(range.clone()));
    let code = Data { kind: "code", origin: path.clone(), line, text };
    Subject { name: node.name().unwrap_or_default().to_owned(), path, range, code }
}

/// The shortest chain of calls that ends in `member` and starts where a test may call.
fn way_to<'a>(member: Node<'a>, members: &[Node<'a>]) -> Option<Vec<Node<'a>>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![member]]), vec![member]);
    while let Some(way) = ways.pop_front() {
        let first = *way.first()?;
        let is_in_the_open =
            |it: Node<'_>| !it.has_modifier("private") && !it.is(Kind::ObjectCreationExpression);
        if first.ancestors().chain([first]).all(is_in_the_open) {
            return Some(way);
        }
        for caller in members.iter().filter(|caller| leads_to(**caller, first)) {
            if !seen.contains(caller) {
                seen.push(*caller);
                ways.push_back([&[*caller], &way[..]].concat());
            }
        }
    }
    None
}

/// By names alone. Whoever makes an object of a hidden class leads to all of its methods.
fn leads_to(caller: Node<'_>, member: Node<'_>) -> bool {
    let class = member.enclosing(Kind::TypeBody).and_then(Node::parent);
    let is_made = !member.is(Kind::MethodDeclaration) || !member.has_modifier("private");
    let holder = member.enclosing(Kind::VariableDeclarator).and_then(Node::name);
    caller.descendants().any(|it| match it.kind() {
        Kind::MethodInvocation | Kind::MethodReference => it.name() == member.name(),
        Kind::ExplicitConstructorInvocation => {
            member.is(Kind::ConstructorDeclaration) && caller.parent() == member.parent()
        }
        Kind::ObjectCreationExpression if is_made => {
            let made = it.get(Role::Type).and_then(|it| it.text().split('<').next());
            made.and_then(|it| it.rsplit('.').next()) == class.and_then(Node::name)
        }
        Kind::Identifier => Some(it.text()) == holder,
        _ => false,
    })
}

/// What it takes to make an object of the class of `member`.
fn skeleton(home: &Home, member: Node<'_>) -> Option<Data> {
    let (body, text) = (member.enclosing(Kind::TypeBody)?, home.unit.source.text());
    let up_to = |node: Node<'_>, end: Option<Node<'_>>| {
        let words = text.get(node.start()..end.map_or(node.end(), Node::start)).unwrap_or_default();
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let class = body.parent()?;
    let is_factory = |it: Node<'_>| {
        it.has_modifier("static") && it.get(Role::Type).map(Node::text) == class.name()
    };
    let parts = body.parts().filter_map(|it| match it.kind() {
        Kind::FieldDeclaration if !it.has_modifier("static") => Some(up_to(it, None)),
        Kind::ConstructorDeclaration => Some(up_to(it, it.get(Role::Body)) + ";"),
        Kind::MethodDeclaration if is_factory(it) && !it.has_modifier("private") => {
            Some(up_to(it, it.get(Role::Body)) + ";")
        }
        _ => None,
    });
    let parts: String = parts.map(|part| format!("  {part}\n")).collect();
    let around =
        class.ancestors().filter(|it| it.kind().is_type_declaration()).filter_map(Node::name);
    let around: String = around.map(|name| format!("// inside {name}\n")).collect();
    let text = format!("{around}{} {{\n{parts}}}", up_to(class, Some(body)));
    Some(Data { origin: home.path.to_string(), ..Data::new("class", text) })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::{Exercised, Gap, SMALL_CLASS};
    use crate::java::{Project, Setting, Source, Unit};

    fn gaps(padding: usize, exercised: &Exercised) -> Vec<Gap> {
        let code = format!(
            "class Till {{\n  /** Sums. */\n  int total(int n) {{\n    return n > 0 ? net(n) : 0;\n  }}\n  \
             private int net(int n) {{ return tax(n); }}\n  private int tax(int n) {{\n    return n;\n  }}\n  \
             private void dead() {{ dead(); }}\n  private final int rate;\n  \
             Till(int rate) {{ this.rate = rate; }}{}}}",
            "\n".repeat(padding)
        );
        let unit = Arc::new(Unit::new(Source::parse(&code.as_bytes().into()).unwrap()));
        let project = Project::new(17, Setting::default(), [("Till.java", Some(unit))].into_iter());
        Gap::all_in(&project.homes()[0], exercised)
    }

    #[test]
    fn a_private_method_comes_with_the_way_to_it_and_dead_code_not_at_all() {
        let exercised =
            Exercised { missed: [8, 10].into(), partly: [4].into(), ..Exercised::default() };
        let [tax, total] = &gaps(SMALL_CLASS, &exercised)[..] else { panic!() };
        assert_eq!(
            tax.marked(&exercised).text.lines().nth(1),
            Some("    return n; // <-- NOT RUN")
        );
        assert_eq!(tax.callers.iter().map(|it| it.line).collect::<Vec<_>>(), [Some(2), Some(6)]);
        assert_eq!(tax.entries, ["total"]);
        let class = &tax.class.as_ref().unwrap().text;
        assert_eq!(class, "class Till {\n  private final int rate;\n  Till(int rate);\n}");
        assert!(total.marked(&exercised).text.contains(": 0; // <-- BRANCH NOT TAKEN\n"));

        assert_eq!(
            gaps(0, &exercised).iter().map(|it| it.lines.clone()).collect::<Vec<_>>(),
            [1..=12]
        );
        assert!(gaps(0, &Exercised::default()).is_empty());
    }
}
