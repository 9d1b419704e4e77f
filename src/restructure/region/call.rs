//! Writes the call that takes a region's place.

use super::relocation::Speller;
use super::{Destination, Exit, Obstacle, Region};
use crate::restructure::prelude::{Edit, File};
use crate::rules::shared::columns::{limit, width};
use crate::rules::shared::indentation::step;

impl<'a> Region<'a> {
    /// Replaces the span. `callee` is the method's name with any receiver, such as `orders.place`.
    pub(in crate::restructure) fn call(
        &self,
        file: &File<'a>,
        callee: &str,
        extra_arguments: &[String],
    ) -> Result<Edit, Obstacle> {
        let source = file.source();
        let (indent, newline) =
            (source.indent_at(self.first.start()), source.newline_at(self.first.start()));
        let mut text = format!("{}{callee}(", self.receiving(file)?);
        let inputs = self.inputs.iter().map(|it| it.name);
        let mut column = width(indent) + width(&text);
        for (index, argument) in
            inputs.chain(extra_arguments.iter().map(String::as_str)).enumerate()
        {
            if index > 0
                && column + width(argument) + ", );".len() > limit(source, self.first.start())
            {
                let continuation = format!("{indent}{}", step(source, self.first).repeat(2));
                text += &format!(",{newline}{continuation}");
                column = width(&continuation);
            } else if index > 0 {
                text += ", ";
                column += ", ".len();
            }
            text += argument;
            column += width(argument);
        }
        text += ");";
        if self.exit == Exit::Returns && self.result.is_none() && !self.is_tail() {
            text += &format!("{newline}{indent}return;");
        }
        Ok(Edit::replace(self.span.clone(), text))
    }

    /// What stands before the call, such as `int total = `.
    fn receiving(&self, file: &File<'a>) -> Result<String, Obstacle> {
        let Some(output) = &self.output else {
            return Ok(if self.result.is_some() { "return " } else { "" }.to_owned());
        };
        if !self.contains(output.declaration) {
            return Ok(format!("{} = ", output.name));
        }
        let modifier = if output.declaration.has_modifier("final") { "final " } else { "" };
        let written = match (output.written.node(), output.declaration.type_node()) {
            // Without a target, a generic method's result might be inferred otherwise.
            (None, Some(inferring)) if self.type_parameters.is_empty() => {
                inferring.text().to_owned()
            }
            _ => Speller::new(self, file, Destination::Own).type_text(&output.written)?,
        };
        Ok(format!("{modifier}{written} {} = ", output.name))
    }
}
