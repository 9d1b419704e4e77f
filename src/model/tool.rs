//! What a model may ask Burnish to do.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::backend::ToolSpec;
use super::prompt::Data;
use super::schema;

pub(crate) trait Tool: Sync {
    const NAME: &'static str;
    const DESCRIPTION: &'static str;
    /// The model reads the doc comments of its fields.
    type Arguments: JsonSchema + DeserializeOwned;

    /// The error tells the model what to do differently.
    fn call(&self, arguments: Self::Arguments) -> Result<Vec<Data>, String>;
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NoArguments {}

type Run<'a> = dyn Fn(Value) -> Result<Vec<Data>, String> + Sync + 'a;

/// The tools of one task. There is no other way from a model's words to a tool.
#[derive(Default)]
pub(crate) struct Tools<'a> {
    specs: Vec<ToolSpec>,
    runs: Vec<Box<Run<'a>>>,
    is_done: Option<Box<dyn Fn() -> bool + Sync + 'a>>,
}

impl<'a> Tools<'a> {
    pub(crate) fn with<T: Tool + 'a>(mut self, tool: T) -> Self {
        let parameters = schema::of::<T::Arguments>();
        self.specs.push(ToolSpec { name: T::NAME, description: T::DESCRIPTION, parameters });
        self.runs.push(Box::new(move |arguments| {
            let arguments = serde_json::from_value(arguments);
            tool.call(arguments.map_err(|cause| format!("The arguments are wrong: {cause}."))?)
        }));
        self
    }

    /// For a task whose work is handed in through a tool. Once `is_done`, no answer is asked for.
    pub(crate) fn until(self, is_done: impl Fn() -> bool + Sync + 'a) -> Self {
        Self { is_done: Some(Box::new(is_done)), ..self }
    }

    pub(super) fn take_the_work(&self) -> bool {
        self.is_done.is_some()
    }

    pub(super) fn are_done(&self) -> bool {
        self.is_done.as_ref().is_some_and(|is_done| is_done())
    }

    pub(super) fn specs(&self) -> &[ToolSpec] {
        &self.specs
    }

    pub(super) fn run(&self, name: &str, arguments: Value) -> Result<Vec<Data>, String> {
        let found = self.specs.iter().zip(&self.runs).find(|(spec, _)| spec.name == name);
        let Some((spec, run)) = found else {
            let names: Vec<&str> = self.specs.iter().map(|spec| spec.name).collect();
            return Err(format!("This task has no such tool. It has: {}.", names.join(", ")));
        };
        schema::check(&spec.parameters, &arguments)
            .map_err(|problem| format!("The arguments are wrong: {problem}."))?;
        run(arguments)
    }
}
