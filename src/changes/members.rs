//! Which field, method or type header each line belongs to, judged by brackets alone.

use super::Lines;
use super::lexemes::{Lexeme, lexemes};

/// In source order. Each takes the comments and blank lines above it.
pub(crate) struct Members(Vec<Member>);

struct Member {
    last_line: usize,
    /// Its name, after those of the types around it.
    symbol: String,
}

/// What has been read of a member.
#[derive(Default)]
struct Header<'a> {
    name: &'a [u8],
    is_named: bool,
    is_type: bool,
    has_value: bool,
    /// The last name belongs to an annotation.
    in_annotation: bool,
}

impl Members {
    pub(crate) fn of(lines: &Lines<'_>) -> Self {
        let mut code = lexemes(lines.text);
        code.retain(|lexeme| !lexeme.is_comment());
        let (mut all, mut types) = (Vec::new(), Vec::<&[u8]>::new());
        let (mut header, mut depth, mut previous) = (Header::default(), 0_usize, &b""[..]);
        for lexeme in &code {
            let is_outside = depth == 0;
            let opens_type = is_outside && lexeme.text == b"{" && header.is_type;
            if is_outside {
                header.read(lexeme, previous);
            }
            if !opens_type {
                depth = depth.saturating_add_signed(lexeme.nesting());
            }
            let closes = lexeme.text == b"}" && (is_outside || !header.has_value);
            if opens_type || (depth == 0 && (closes || lexeme.text == b";")) {
                let name = std::mem::take(&mut header).name;
                // The innermost few tell it apart, however deep the types nest.
                let around = types.iter().rev().take(4).rev();
                let names: Vec<&[u8]> = around.copied().chain([name]).collect();
                let symbol = String::from_utf8_lossy(&names.join(&b'.')).into_owned();
                all.push(Member { last_line: lexeme.line, symbol });
                if opens_type {
                    types.push(name);
                } else if is_outside && closes {
                    types.pop();
                }
            }
            previous = lexeme.text;
        }
        Self(all)
    }

    /// The number of the member to which `line` belongs.
    pub(crate) fn at(&self, line: usize) -> usize {
        self.0.partition_point(|member| member.last_line < line)
    }

    pub(crate) fn symbol(&self, member: usize) -> &str {
        self.0.get(member).map_or("", |member| member.symbol.trim_end_matches('.'))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|member| member.symbol.rsplit('.').next())
    }
}

impl<'a> Header<'a> {
    fn read(&mut self, lexeme: &Lexeme<'a>, previous: &[u8]) {
        if self.is_named {
            self.has_value |= lexeme.text == b"=";
        } else if lexeme.is_word() {
            self.in_annotation = previous == b"@" || (self.in_annotation && previous == b".");
            self.is_type = matches!(previous, b"class" | b"interface" | b"enum" | b"record");
            self.is_named = self.is_type;
            self.name = lexeme.text;
        } else {
            self.has_value = lexeme.text == b"=";
            self.is_named = self.has_value || (lexeme.text == b"(" && !self.in_annotation);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Lines, Members};

    #[test]
    fn each_line_belongs_to_its_member() {
        let source = "@A({1}) class Cart extends B {
            Runnable r = () -> { g(); };
            /** Adds. */
            @a.B(C.class) int total(int record) {
                return new D() { int e; }.e;
            }
            record Line(int n) {
                void check() {}
            }
            int last;
        }";
        let members = Members::of(&Lines::of(source.as_bytes()));
        let symbols: Vec<&str> = (0..11).map(|line| members.symbol(members.at(line))).collect();
        assert_eq!(
            symbols.join(" "),
            "Cart Cart.r Cart.total Cart.total Cart.total Cart.total Cart.Line Cart.Line.check \
             Cart.Line Cart.last Cart"
        );
    }
}
