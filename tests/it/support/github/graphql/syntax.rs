//! Reads a GraphQL operation. It knows no named fragments and no directives.

use std::iter::Peekable;
use std::sync::LazyLock;
use std::vec::IntoIter;

use regex::Regex;
use serde_json::{Map, Value};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""(?:[^"\\]|\\.)*"|\.\.\.|\$?\w+|[^\s,]"#).expect("the pattern is valid")
});

pub(super) enum Selection {
    Field {
        alias: String,
        name: String,
        arguments: Value,
        within: Vec<Selection>,
    },
    /// `... on Kind { within }`
    On {
        kind: String,
        within: Vec<Selection>,
    },
}

pub(super) struct Operation {
    pub is_mutation: bool,
    pub selections: Vec<Selection>,
}

struct Reader<'a> {
    tokens: Peekable<IntoIter<&'a str>>,
    variables: &'a Value,
    declared: Vec<&'a str>,
}

pub(super) fn parse(text: &str, variables: &Value) -> Result<Operation, String> {
    let all: Vec<_> = TOKEN.find_iter(text).map(|it| it.as_str()).collect();
    let (head, body) = all.split_at(all.iter().position(|it| *it == "{").unwrap_or(0));
    let declared: Vec<_> = head.iter().copied().filter(|it| it.starts_with('$')).collect();
    if let Some(unused) = declared.iter().find(|name| !body.contains(name)) {
        return Err(format!("Variable {unused} is declared but not used"));
    }
    let tokens = Vec::from(body).into_iter().peekable();
    let mut reader = Reader { tokens, variables, declared };
    let selections = reader.selections()?;
    match reader.tokens.next() {
        None if !selections.is_empty() => {
            Ok(Operation { is_mutation: head.first() == Some(&"mutation"), selections })
        }
        other => Err(format!("Parse error on {other:?}")),
    }
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<&'a str, String> {
        self.tokens.next().ok_or_else(|| "Unexpected end of document".to_owned())
    }

    fn takes(&mut self, token: &str) -> bool {
        self.tokens.next_if(|next| *next == token).is_some()
    }

    fn selections(&mut self) -> Result<Vec<Selection>, String> {
        let mut all = Vec::new();
        if !self.takes("{") {
            return Ok(all);
        }
        while !self.takes("}") {
            let first = self.next()?.to_owned();
            all.push(if first == "..." && self.takes("on") {
                Selection::On { kind: self.next()?.to_owned(), within: self.selections()? }
            } else {
                let name = if self.takes(":") { self.next()?.to_owned() } else { first.clone() };
                let arguments = if self.takes("(") { self.pairs(")")? } else { Value::Null };
                Selection::Field { alias: first, name, arguments, within: self.selections()? }
            });
        }
        Ok(all)
    }

    fn pairs(&mut self, end: &str) -> Result<Value, String> {
        let mut pairs = Map::new();
        while !self.takes(end) {
            let name = self.next()?;
            if !self.takes(":") {
                return Err(format!("Expected a colon after {name}"));
            }
            pairs.insert(name.to_owned(), self.value()?);
        }
        Ok(pairs.into())
    }

    fn value(&mut self) -> Result<Value, String> {
        match self.next()? {
            "{" => self.pairs("}"),
            name if self.declared.contains(&name) => Ok(self.variables[&name[1..]].clone()),
            name if name.starts_with('$') => {
                Err(format!("Variable {name} is used but not declared"))
            }
            literal => Ok(serde_json::from_str(literal).unwrap_or_else(|_| literal.into())),
        }
    }
}
