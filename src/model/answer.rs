//! The forms that an answer takes, and how each is read.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::schema;
use super::screen::Screen;

pub(crate) trait Answer: Sized + Send {
    /// What the model is told of the form, if it has no schema.
    const FORM: &'static str = "";

    fn schema() -> Option<Value> {
        None
    }

    /// The error is for the model to act on: a clause without a full stop.
    fn read(text: &str, screen: &Screen) -> Result<Self, String>;
}

/// Words for people, with markers in place of secrets.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Prose(pub String);

/// Source code, with its original literals.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Code(pub String);

/// A value that fits `T`'s schema. Its strings are prose.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Json<T>(pub T);

impl Answer for Prose {
    fn read(text: &str, screen: &Screen) -> Result<Self, String> {
        match text.trim() {
            "" => Err("it is empty".to_owned()),
            text => Ok(Self(screen.prose(text))),
        }
    }
}

impl Answer for Code {
    const FORM: &'static str = "Answer with the code in one fenced block.";

    fn read(text: &str, screen: &Screen) -> Result<Self, String> {
        match fenced_blocks(text)?.as_slice() {
            [] => Err("it has no code between ``` lines".to_owned()),
            [code] => screen.code(code).map(Self),
            _ => Err("it has more than one block of code".to_owned()),
        }
    }
}

impl<T: JsonSchema + DeserializeOwned + Send> Answer for Json<T> {
    fn schema() -> Option<Value> {
        Some(schema::of::<T>())
    }

    fn read(text: &str, screen: &Screen) -> Result<Self, String> {
        let mut value = json_in(text)?;
        schema::check(&schema::of::<T>(), &value)?;
        schema::rewrite_strings(&mut value, &|text| Ok(screen.prose(text)))?;
        serde_json::from_value(value).map(Self).map_err(|cause| cause.to_string())
    }
}

/// A server that can't enforce a schema leaves the model free to put a fence around it.
fn json_in(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).or_else(|cause| {
        let block = fenced_blocks(text).ok().and_then(|mut blocks| blocks.pop());
        block
            .and_then(|block| serde_json::from_str(&block).ok())
            .ok_or_else(|| format!("it is not JSON ({cause})"))
    })
}

/// Those that hold something.
fn fenced_blocks(text: &str) -> Result<Vec<String>, String> {
    let ticks = |line: &str| line.trim_start().bytes().take_while(|byte| *byte == b'`').count();
    let (mut lines, mut blocks) = (text.lines(), Vec::new());
    while let Some(opening) = lines.find(|line| ticks(line) >= 3) {
        let closes = |line: &str| ticks(line) >= ticks(opening) && ticks(line) == line.trim().len();
        let length = lines.clone().position(closes).ok_or("its block of code is not closed")?;
        blocks.push(lines.by_ref().take(length).collect::<Vec<_>>().join("\n"));
        lines.next();
    }
    blocks.retain(|block| !block.trim().is_empty());
    Ok(blocks)
}

#[cfg(test)]
mod tests {
    use super::{Answer, Code, Json};
    use crate::model::purpose::Summary;
    use crate::model::screen::Screen;

    fn code(text: &str) -> Result<String, String> {
        Code::read(text, &Screen::default()).map(|code| code.0)
    }

    #[test]
    fn takes_the_one_block_from_among_chatter() {
        assert_eq!(code("Sure!\r\n```java\r\n  int a;\r\n```\r\nEnjoy").unwrap(), "  int a;");
        assert_eq!(code("````\n```\nx\n```\n````").unwrap(), "```\nx\n```");
    }

    #[test]
    fn never_guesses_which_code_is_meant() {
        assert!(code("int a;").unwrap_err().contains("no code"));
        assert!(code("```\nint a;").unwrap_err().contains("not closed"));
        assert!(code("```\na\n```\n```\nb\n```").unwrap_err().contains("more than one"));
    }

    #[test]
    fn json_must_fit_its_schema_even_where_serde_would_take_it() {
        let read = |text: &str| Json::<Summary>::read(text, &Screen::default());
        assert_eq!(read("```json\n{\"sentence\": \"Adds.\"}\n```").unwrap().0.sentence, "Adds.");
        let long = format!("{{\"sentence\": \"{}\"}}", "a".repeat(201));
        assert!(read(&long).unwrap_err().contains("/sentence"));
        assert!(read("{").unwrap_err().contains("not JSON"));
    }
}
