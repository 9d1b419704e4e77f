//! What a model is shown besides the code in hand. Which model, and where, is the operator's choice.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Model {
    pub compression: bool,
    pub retrieval: bool,
    pub experience: bool,
}
