use crate::rules::prelude::*;
use crate::rules::shared::columns::continuation;
use crate::rules::shared::indentation::{is_one_line, starts_line};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "text-block",
    stage: Stage::Modernize,
    title: "Write multi-line strings as text blocks",
    why: "A text block shows the lines as they are, without quotes, `+` and `\\n` between them. \
          It is the same constant, character for character.",
    since: 15,
    also: &["sonar:S6126", "TextBlockMigration"],
    options: &[FEWEST_LITERALS],
    looks_at: &[Kind::BinaryExpression],
    check,
    ..Rule::SAFE
};

const FEWEST_LITERALS: RuleOption = RuleOption {
    name: "fewest_literals",
    default: Value::Count(3),
    meaning: "A shorter chain stays as it is.",
};

/// Joins string literals that each hold a line into one text block.
///
/// # Why it is safe
/// The value is the same constant. Spaces at the end of a line are kept with `\s`, the closing
/// quotes are placed so that no indentation is lost, and other escapes stay as they are.
///
/// # Left alone
/// Fewer than three literals; a literal that ends in the middle of a line; anything but literals
/// in the chain; comments between them; carriage returns and invisible characters.
///
/// # Example
/// ```java,before
/// String page = "<p class=\"note\">\n"
///         + "  Closed today\n"
///         + "</p>\n";
/// ```
/// ```java,after
/// String page = """
///         <p class="note">
///           Closed today
///         </p>
///         """;
/// ```
fn check<'a>(cx: &Context<'a>, chain: Node<'a>) -> Option<Change> {
    chain.last_part()?.of(Kind::StringLiteral)?;
    if chain.parent()?.operator() == Some("+") {
        return None;
    }
    let (source, literals) = (cx.source(), literals(chain)?);
    if literals.len() < cx.count(&FEWEST_LITERALS)
        || is_one_line(source, chain.range())
        || cx.has_comment_in(chain.range())
    {
        return None;
    }
    let mut lines = vec![String::new()];
    for literal in &literals {
        lines.last()?.is_empty().then_some(())?;
        read_into(&mut lines, literal.text().strip_prefix('"')?.strip_suffix('"')?)?;
    }
    let indent = match starts_line(source, chain.start()) {
        true => source.indent_at(chain.start()).to_owned(),
        false => continuation(source, chain),
    };
    let newline = source.newline_at(chain.start());
    let mut block = "\"\"\"".to_owned();
    for line in closed(lines)? {
        block.extend([newline, if line.is_empty() { "" } else { &indent }, &line]);
    }
    let message = format!("these {} literals are the lines of one text", literals.len());
    Some(Change::replacing(chain, block, message))
}

/// In source order, if the chain has nothing else.
fn literals(chain: Node<'_>) -> Option<Vec<Node<'_>>> {
    let (mut all, mut rest) = (Vec::new(), chain);
    while rest.is(Kind::BinaryExpression) && rest.operator() == Some("+") {
        all.push(rest.get(Role::Right)?);
        rest = rest.get(Role::Left)?;
    }
    all.push(rest);
    all.reverse();
    let is_plain = |it: &Node<'_>| it.is(Kind::StringLiteral) && !it.text().starts_with("\"\"\"");
    all.iter().all(is_plain).then_some(all)
}

/// Adds what a literal spells, as a text block would spell it.
fn read_into(lines: &mut Vec<String>, spelled: &str) -> Option<()> {
    let mut rest = spelled.chars();
    while let Some(next) = rest.next() {
        let line = lines.last_mut()?;
        match if next == '\\' { Some(rest.next()?) } else { None } {
            None if next != ' ' && (next.is_whitespace() || next.is_control()) => return None,
            None => line.push(next),
            Some('n') => lines.push(String::new()),
            Some('r' | 'u') => return None,
            Some('"') if line.ends_with("\"\"") => line.push_str("\\\""),
            Some(quote @ ('"' | '\'')) => line.push(quote),
            Some(other) => line.extend(['\\', other]),
        }
    }
    Some(())
}

/// The lines with the closing quotes, and with what the compiler would strip protected.
fn closed(mut lines: Vec<String>) -> Option<Vec<String>> {
    let has_margin = lines.iter().any(|line| !line.is_empty() && !line.starts_with(' '));
    for line in lines.iter_mut().filter(|line| line.ends_with(' ')) {
        line.pop();
        line.push_str("\\s");
    }
    let last = lines.last_mut()?;
    if !last.is_empty() && (!has_margin || last.ends_with('"')) {
        last.push('\\');
        lines.push(String::new());
    }
    lines.last_mut()?.push_str("\"\"\"");
    Some(lines)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn keeps_every_character() {
        let program = |text: &str| {
            format!("public static void main(String[] args) {{ System.out.print(\n{text}); }}")
        };
        let chain = |parts: &[&str]| program(&format!("\"{}\"", parts.join("\" +\n\"")));
        let turns = |parts: &[&str], block: &str| {
            rewrites(&chain(parts), &program(&format!("\"\"\"\n{block}\"\"\"")))
        };
        assert_rule(
            &super::RULE,
            &[
                turns(&[r"a\n\n", r" b\n", "c"], "a\n\n b\nc"),
                turns(&[r"  a  \n", r"  \n", "  c "], "  a \\s\n \\s\n  c\\s\\\n"),
                turns(&[r"a\\n\\\n", r"\tb\0\n", r"c\\"], "a\\\\n\\\\\n\\tb\\0\nc\\\\"),
                turns(
                    &[r#"\"\"\"\"\"\"\n"#, r"\'\n", r#"\"c\""#],
                    "\"\"\\\"\"\\\"\"\n'\n\"c\"\\\n",
                ),
                leaves(&chain(&[r"a\n", "b"])),
                turns(&[r"a\n", "b"], "a\nb").with_settings("fewest_literals = 2"),
                leaves(&chain(&[r"a\n", "b", r"c\n"])),
                leaves(&chain(&[r"a\r\n", r"b\r\n", "c"])),
                leaves(&chain(&["a\t\\n", r"b\n", "c"])),
                leaves(&chain(&[r"a\n", r"b\n", "c"])).at_level(11),
                leaves(&program("\"a\\n\" // first\n + \"b\\n\"\n + \"c\"")),
                leaves(&program("\"a\\n\"\n + \"b\\n\"\n + \"c\" + args.length")),
            ],
        );
    }
}
