//! `[format]`: which formatter lays the code out.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Format {
    pub tool: FormatTool,
    /// A program and its arguments, which formats the project in place.
    pub command: Vec<String>,
    /// Of google-java-format.
    pub style: FormatStyle,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FormatTool {
    /// The one that the build files name.
    #[default]
    Auto,
    None,
    GoogleJavaFormat,
    Spotless,
    SpringJavaformat,
    FmtMavenPlugin,
    FormatterMavenPlugin,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FormatStyle {
    /// The one nearer to the repository's indentation.
    #[default]
    Auto,
    Google,
    Aosp,
}

impl Format {
    pub(super) fn check(&self) -> Result<(), String> {
        match self.command.first() {
            Some(program) if program.trim().is_empty() => {
                Err("`format.command` must begin with a program, such as \"./format.sh\".".into())
            }
            Some(_) if self.tool != FormatTool::Auto => {
                Err("`format.command` and `format.tool` each name a formatter. Keep one.".into())
            }
            _ => Ok(()),
        }
    }
}
