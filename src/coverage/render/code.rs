//! A statement's pieces, and where its line may break.

use crate::coverage::conventions::Look;

/// A string is not cut into pieces shorter than this.
const SHORTEST_PIECE: usize = 30;

#[derive(Debug, Clone)]
pub(super) enum Code {
    Text(String),
    /// A string literal, as the spelling of each character.
    Quoted(Vec<String>),
    /// Arguments or elements, between an opening and a closing text.
    List(String, Vec<Self>, &'static str),
    /// A receiver, and the calls on it.
    Chain(Box<Self>, Vec<Self>),
    Row(Vec<Self>),
    Assignment(Box<Self>, Box<Self>),
}

impl<T: Into<String>> From<T> for Code {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

impl Code {
    pub(super) fn call(name: &str, arguments: Vec<Self>) -> Self {
        Self::List(format!("{name}("), arguments, ")")
    }

    pub(super) fn dot(self, method: &str, arguments: Vec<Self>) -> Self {
        let link = Self::call(&format!(".{method}"), arguments);
        match self {
            Self::Chain(head, links) => Self::Chain(head, [links, vec![link]].concat()),
            // A literal that is cut would need parentheses.
            Self::Quoted(_) => Self::Chain(Box::new(self.flat().into()), vec![link]),
            head => Self::Chain(Box::new(head), vec![link]),
        }
    }

    pub(super) fn after(self, prefix: impl Into<String>) -> Self {
        Self::Row(vec![Self::Text(prefix.into()), self])
    }

    pub(super) fn before(self, suffix: impl Into<String>) -> Self {
        Self::Row(vec![self, Self::Text(suffix.into())])
    }

    pub(super) fn assigned_to(self, target: impl Into<Self>) -> Self {
        Self::Assignment(Box::new(target.into()), Box::new(self))
    }

    pub(super) fn flat(&self) -> String {
        let all =
            |items: &[Self], comma| items.iter().map(Self::flat).collect::<Vec<_>>().join(comma);
        match self {
            Self::Text(text) => text.clone(),
            Self::Quoted(letters) => format!("\"{}\"", letters.concat()),
            Self::List(open, items, close) => format!("{open}{}{close}", all(items, ", ")),
            Self::Chain(head, links) => head.flat() + &all(links, ""),
            Self::Row(items) => all(items, ""),
            Self::Assignment(target, value) => format!("{} = {}", target.flat(), value.flat()),
        }
    }
}

/// The lines of a member, as they are written.
pub(super) struct Page<'a> {
    look: &'a Look,
    pub text: String,
    depth: usize,
}

impl<'a> Page<'a> {
    pub(super) fn new(look: &'a Look, depth: usize) -> Self {
        Self { look, text: String::new(), depth }
    }

    /// An empty one, for lines that may come next.
    pub(super) fn continuation(&self) -> Self {
        Self::new(self.look, self.depth)
    }

    pub(super) fn line(&mut self, text: &str) {
        self.text.extend([&self.look.indent.repeat(self.depth), text, "\n"]);
    }

    /// Never two, and none at the start of a block.
    pub(super) fn blank(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") && !self.text.ends_with("{\n") {
            self.text.push('\n');
        }
    }

    pub(super) fn open(&mut self, head: &str) {
        if self.look.braces_stand_alone {
            self.line(head);
            self.line("{");
        } else {
            self.line(&format!("{head} {{"));
        }
        self.depth += 1;
    }

    /// Closes a block and opens the next, as for a `catch`.
    pub(super) fn reopen(&mut self, head: &str) {
        if self.look.braces_stand_alone {
            self.close();
            self.open(head);
        } else {
            self.depth -= 1;
            self.open(&format!("}} {head}"));
        }
    }

    pub(super) fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    pub(super) fn statement(&mut self, code: &Code) {
        self.text.push_str(&self.look.indent.repeat(self.depth));
        self.write(code, self.depth, 1);
        self.text.push_str(";\n");
    }

    fn room(&self) -> usize {
        self.look
            .width
            .saturating_sub(Look::columns(self.text.rsplit('\n').next().unwrap_or_default()))
    }

    fn room_at(&self, depth: usize) -> usize {
        self.look.width.saturating_sub(depth * Look::columns(&self.look.indent))
    }

    fn wrap(&mut self, depth: usize) {
        self.text.truncate(self.text.trim_end().len());
        self.text.extend(["\n", &self.look.indent.repeat(depth)]);
    }

    /// `tail` is the width of what must follow on the same line.
    fn write(&mut self, code: &Code, depth: usize, tail: usize) {
        let (flat, deeper) = (code.flat(), depth + 2);
        match code {
            _ if flat.len() + tail <= self.room() => self.text.push_str(&flat),
            Code::Text(text) => self.text.push_str(text),
            Code::Quoted(letters) => self.cut(letters, deeper, tail),
            Code::List(open, items, close) => {
                self.text.push_str(open);
                self.fill(items, depth, tail + close.len());
                self.text.push_str(close);
            }
            Code::Chain(head, links) => {
                self.write(head, depth, 0);
                for (at, link) in links.iter().enumerate() {
                    let stays = at == 0 && matches!(**head, Code::Text(_));
                    if !stays {
                        self.wrap(deeper);
                    }
                    let tail = if at + 1 == links.len() { tail } else { 0 };
                    self.write(link, if stays { depth } else { deeper }, tail);
                }
            }
            Code::Row(items) => {
                for (at, item) in items.iter().enumerate() {
                    let rest: usize = items[at + 1..].iter().map(|it| it.flat().len()).sum();
                    self.write(item, depth, tail + rest);
                }
            }
            Code::Assignment(target, value) => {
                self.text.push_str(&(target.flat() + " = "));
                let is_fluent = matches!(&**value, Code::Chain(_, links) if links.len() > 2);
                if !is_fluent && value.flat().len() + tail <= self.room_at(deeper) {
                    self.wrap(deeper);
                }
                self.write(value, depth, tail);
            }
        }
    }

    /// As many on each line as fit.
    fn fill(&mut self, items: &[Code], depth: usize, tail: usize) {
        let (deeper, mut was_wrapped) = (depth + 2, false);
        for (at, item) in items.iter().enumerate() {
            let is_last = at + 1 == items.len();
            let tail = if is_last { tail } else { 1 };
            let width = item.flat().len() + tail;
            let hugs = items.len() == 1
                && width > self.room_at(deeper)
                && matches!(item, Code::List(open, ..) if open.len() < self.room());
            if !hugs && (was_wrapped || width > self.room()) {
                self.wrap(deeper);
            }
            let start = self.text.len();
            self.write(item, if hugs { depth } else { deeper }, tail);
            was_wrapped = self.text[start..].contains('\n');
            self.text.push_str(if is_last { "" } else { ", " });
        }
    }

    /// After a line end or a space, where there is one.
    fn cut(&mut self, mut letters: &[String], depth: usize, tail: usize) {
        loop {
            let mut room = self.room().saturating_sub(tail + 2).max(SHORTEST_PIECE);
            let fits = |it: &&String| room.checked_sub(it.len()).map(|left| room = left).is_some();
            let most = letters.iter().take_while(fits).count();
            let after =
                |gap: &str| letters[..most].iter().rposition(|it| it == gap).map(|at| at + 1);
            let gap = after("\\n").or_else(|| after(" ").filter(|at| 2 * at > most));
            let (piece, rest) =
                letters.split_at(gap.filter(|_| most < letters.len()).unwrap_or(most));
            self.text.extend(["\"", &piece.concat(), "\""]);
            if rest.is_empty() {
                return;
            }
            self.wrap(depth);
            self.text.push_str("+ ");
            letters = rest;
        }
    }
}
