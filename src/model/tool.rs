//! What a model may ask Burnish to do.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::prompt::Data;

pub(crate) trait Tool: Sync {
    const NAME: &'static str;
    const DESCRIPTION: &'static str;
    /// The model reads the doc comments of its fields.
    type Arguments: JsonSchema + DeserializeOwned;

    /// The error tells the model what to do differently.
    fn call(&self, arguments: Self::Arguments) -> Result<Vec<Data>, String>;
}
