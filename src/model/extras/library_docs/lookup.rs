//! Which of a server's tools give documentation, and with what arguments.

use std::cmp::Reverse;

use heck::ToSnakeCase;
use rmcp::model::Tool;
use serde_json::{Map, Value};

use super::name::LibraryName;

/// Asked of a server that wants a size. It is fixed, so that one cached answer serves any budget.
const TOKENS: u32 = 5000;
const READING: &[&str] = &["get", "fetch", "query", "search", "find", "read", "lookup", "show"];
const DOCUMENTATION: &[&str] = &["doc", "docs", "documentation", "javadoc", "javadocs"];

pub(super) struct Lookup {
    /// Turns a name into the server's own id for the library.
    pub resolve: Option<Form>,
    pub read: Form,
}

/// A tool whose required parameters we can all fill.
pub(super) struct Form {
    tool: String,
    parameters: Vec<(String, Meaning)>,
}

/// A call, which only a `Form` can make, and only from a `LibraryName`.
pub(super) struct Question(String, Map<String, Value>);

/// Such as `/google/guava`. It comes from the server.
pub(super) struct LibraryId(String);

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Name,
    Id,
    Topic,
    Language,
    Tokens,
}

impl Lookup {
    pub(super) fn among(tools: &[Tool]) -> Option<Self> {
        let named = |name: &str, needs| {
            Form::of(tools.iter().find(|tool| tool.name.to_snake_case() == name)?, needs)
        };
        let resolve = named("resolve_library_id", Meaning::Name);
        let read = named("query_docs", Meaning::Id).or(named("get_library_docs", Meaning::Id));
        if let (Some(resolve), Some(read)) = (resolve, read) {
            return Some(Self { resolve: Some(resolve), read });
        }
        let readers = tools.iter().filter(|tool| reads_documentation(tool));
        let forms = readers.filter_map(|tool| Form::of(tool, Meaning::Name));
        Some(Self { resolve: None, read: forms.min_by(|a, b| a.tool.cmp(&b.tool))? })
    }
}

/// A server may also have tools that install a library, or delete its documentation.
fn reads_documentation(tool: &Tool) -> bool {
    let name = tool.name.to_snake_case();
    let has = |words: &[&str]| name.split('_').any(|word| words.contains(&word));
    let only_reads = tool.annotations.as_ref().and_then(|hints| hints.read_only_hint);
    has(DOCUMENTATION) && only_reads.unwrap_or_else(|| has(READING))
}

impl Form {
    fn of(tool: &Tool, needs: Meaning) -> Option<Self> {
        let properties = tool.input_schema.get("properties")?.as_object()?;
        let required = tool.input_schema.get("required").and_then(Value::as_array);
        let mut parameters = Vec::new();
        for (name, schema) in properties {
            let is_required = required.is_some_and(|all| all.iter().any(|it| it == name.as_str()));
            match meaning(name, schema).filter(|it| *it != Meaning::Id || needs == Meaning::Id) {
                // A topic narrows the answer, and we may not tell the real one.
                Some(Meaning::Topic) | None if !is_required => {}
                meaning => parameters.push((name.clone(), meaning?)),
            }
        }
        let is_usable = parameters.iter().any(|(_, meaning)| *meaning == needs);
        is_usable.then(|| Self { tool: tool.name.to_string(), parameters })
    }

    pub(super) fn about(&self, library: &LibraryName, id: Option<&LibraryId>) -> Question {
        let value = |meaning| match meaning {
            Meaning::Name => library.as_str().into(),
            Meaning::Id => id.map(|id| id.0.as_str()).into(),
            Meaning::Topic => format!("How to use {} in Java", library.as_str()).into(),
            Meaning::Language => "Java".into(),
            Meaning::Tokens => Value::from(TOKENS),
        };
        let arguments = self.parameters.iter().map(|(name, it)| (name.clone(), value(*it)));
        Question(self.tool.clone(), arguments.collect())
    }
}

fn meaning(parameter: &str, schema: &Value) -> Option<Meaning> {
    let (meaning, types): (_, &[&str]) = match parameter.to_snake_case().as_str() {
        "library_name" | "library" | "package_name" | "package" | "name" => {
            (Meaning::Name, &["string"])
        }
        name if name.ends_with("library_id") => (Meaning::Id, &["string"]),
        "query" | "topic" | "question" => (Meaning::Topic, &["string"]),
        "language" => (Meaning::Language, &["string"]),
        "tokens" | "max_tokens" => (Meaning::Tokens, &["number", "integer"]),
        _ => return None,
    };
    let fits = schema["type"].as_str().is_none_or(|it| types.contains(&it));
    (fits && schema.get("enum").is_none()).then_some(meaning)
}

impl Question {
    pub(super) fn into_parts(self) -> (String, Map<String, Value>) {
        (self.0, self.1)
    }
}

impl LibraryId {
    /// The first of those that share the most words with `library`. A search always finds
    /// something, so one that shares none is some other library.
    pub(super) fn best(listing: &str, library: &LibraryName) -> Option<Self> {
        let ids = listing.lines().filter_map(|line| {
            let (label, id) = line.split_once(':')?;
            let id = id.trim_matches([' ', '`', '*']);
            let is_path = id.starts_with('/')
                && id.len() <= 200
                && id.chars().all(|c| c.is_ascii_alphanumeric() || "/._-@".contains(c));
            (is_path && label.to_lowercase().contains("library id")).then_some(id)
        });
        let shared = |id: &str| {
            let id = id.to_lowercase();
            let stems = library.as_str().split(' ').map(|it| it.trim_end_matches(char::is_numeric));
            stems.filter(|stem| id.contains(stem)).count()
        };
        let best = ids.filter(|id| shared(id) > 0).min_by_key(|id| Reverse(shared(id)))?;
        Some(Self(best.to_owned()))
    }
}
