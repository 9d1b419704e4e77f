//! Reads the elements of a tool's XML report. No DTD or entity is ever loaded.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub(super) struct Element<'a>(BytesStart<'a>);

impl Element<'_> {
    pub(super) fn name(&self) -> &str {
        self.0.name().0
    }

    /// Empty if the attribute is missing.
    pub(super) fn text(&self, attribute: &str) -> String {
        let Ok(Some(found)) = self.0.try_get_attribute(attribute) else { return String::new() };
        let decoded = found.normalized_value(XmlVersion::Implicit1_0);
        decoded.map_or_else(|_| found.value.to_string(), Into::into)
    }

    pub(super) fn number(&self, attribute: &str) -> usize {
        self.text(attribute).parse().unwrap_or(0)
    }
}

/// Shows each element to `visit`, with its parent's name. Fails on a document that is cut short.
pub(super) fn read(xml: &str, mut visit: impl FnMut(&str, &Element<'_>)) -> Result<(), String> {
    let mut reader = Reader::from_str(xml);
    let mut open: Vec<Element<'_>> = Vec::new();
    let mut any = false;
    loop {
        let parent = open.last().map_or("", Element::name);
        match reader.read_event().map_err(|cause| cause.to_string())? {
            Event::Start(start) => {
                let element = Element(start);
                visit(parent, &element);
                open.push(element);
            }
            Event::Empty(start) => visit(parent, &Element(start)),
            Event::End(_) => drop(open.pop()),
            Event::Eof if any && open.is_empty() => return Ok(()),
            Event::Eof => return Err("it ends too soon".to_owned()),
            _ => continue,
        }
        any = true;
    }
}
