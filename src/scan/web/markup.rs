//! Where in an HTML page the next character would stand.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Text,
    /// The value of an attribute that is only data, inside this quote.
    Attribute(char),
    /// A script, a style, a comment, a tag, or the start of an address: escaping isn't enough.
    Code,
}

const ADDRESSES: &[&str] =
    &["href", "src", "action", "formaction", "data", "poster", "background", "xlink:href"];

pub(super) fn place_after(page: &str) -> Place {
    let page = page.to_ascii_lowercase();
    let mut rest = page.as_str();
    while let Some((_, after)) = rest.split_once('<') {
        let next = if let Some(comment) = after.strip_prefix("!--") {
            comment.split_once("-->").map(|(_, next)| next).ok_or(Place::Code)
        } else if after.starts_with(|it: char| !it.is_ascii_alphabetic() && !"/!?".contains(it)) {
            Ok(after)
        } else {
            after_tag(after)
        };
        match next {
            Ok(next) => rest = next,
            Err(place) => return place,
        }
    }
    Place::Text
}

/// The text after the tag that `tag` starts with, or else the place at which it breaks off.
fn after_tag(tag: &str) -> Result<&str, Place> {
    let name = tag.split(|it: char| !it.is_ascii_alphanumeric()).next().unwrap_or_default();
    let mut rest = tag;
    loop {
        let (before, from) = rest.split_at(rest.find(['>', '"', '\'']).ok_or(Place::Code)?);
        let mut signs = from.chars();
        let (sign, after) = (signs.next().ok_or(Place::Code)?, signs.as_str());
        if sign == '>' {
            return match name {
                "script" | "style" => {
                    after.find(&format!("</{name}")).map(|end| &after[end..]).ok_or(Place::Code)
                }
                _ => Ok(after),
            };
        }
        let Some((_, next)) = after.split_once(sign) else {
            let attribute = before.trim_end().strip_suffix('=').ok_or(Place::Code)?;
            let attribute = attribute.split_whitespace().last().unwrap_or_default();
            let is_data = is_data(name, attribute, after);
            return Err(if is_data { Place::Attribute(sign) } else { Place::Code });
        };
        rest = next;
    }
}

fn is_data(tag: &str, attribute: &str, start: &str) -> bool {
    if matches!(tag, "script" | "base" | "object" | "embed" | "meta" | "link")
        || attribute.starts_with("on")
        || matches!(attribute, "style" | "srcdoc")
    {
        return false;
    }
    let start = start.trim_start();
    let has_scheme_fixed = start.contains(['/', '?', '#'])
        && !start.starts_with("javascript:")
        && !start.starts_with("data:");
    has_scheme_fixed || !ADDRESSES.contains(&attribute)
}

#[cfg(test)]
mod tests {
    use super::{Place, place_after};

    #[test]
    fn tells_data_from_code() {
        for text in ["", "<p>", "1 < 2 ", "<a title='>'>", "<script>a<b</script>", "<!-- < -->"] {
            assert_eq!(place_after(text), Place::Text, "{text}");
        }
        assert_eq!(place_after("<INPUT type='text' VALUE = \""), Place::Attribute('"'));
        assert_eq!(place_after("<a href='/find?q="), Place::Attribute('\''));
        for code in [
            "<",
            "<p ",
            "<p id=",
            "<!-- ",
            "<SCRIPT>f('",
            "<style>",
            "<a href='",
            "<a href='javascript:go(/",
            "<p onclick=\"f('",
            "<script src='/",
        ] {
            assert_eq!(place_after(code), Place::Code, "{code}");
        }
    }
}
