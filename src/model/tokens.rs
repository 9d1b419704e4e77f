//! Counts tokens without the model's tokenizer.
//!
//! Each character has a cost that depends on those just before it. The costs are fitted to a real
//! tokenizer, as `docs/context.md` describes.

const UNITS_PER_TOKEN: u64 = 100;

const LETTER: u64 = 7;
const WORD_START: u64 = 63;
/// The `C` of `camelCase`.
const HUMP: u64 = 72;
const CAPITAL_AFTER_CAPITAL: u64 = 55;
/// Long words, and those that can't be pronounced, fall into more pieces.
const LATE_LETTER: u64 = 25;
const EARLY_LETTERS: usize = 6;
const THIRD_CONSONANT: u64 = 94;
const DIGIT: u64 = 149;
const SPACE_BEFORE_DIGIT: u64 = 60;
const FIRST_SIGN: u64 = 103;
const REPEATED_SIGN: u64 = 29;
const OTHER_SIGN: u64 = 30;
const INDENT_START: u64 = 30;
const REPEATED_BLANK: u64 = 6;
const CONTROL: u64 = 100;
/// With the punctuation of Chinese and Japanese.
const KANA: u64 = 192;
const THREE_BYTES: u64 = 293;

/// Errs on the high side.
pub(crate) fn estimate(text: &str) -> u32 {
    let (mut units, mut previous) = (0_u64, '\n');
    let (mut letters, mut consonants, mut repeats) = (0_usize, 0_usize, 0_usize);
    let when = |holds: bool, cost: u64| if holds { cost } else { 0 };
    for c in text.chars() {
        repeats = if c == previous { repeats + 1 } else { 0 };
        units += match c {
            'a'..='z' | 'A'..='Z' => {
                let starts = !previous.is_ascii_alphabetic();
                let is_hump = c.is_ascii_uppercase() && previous.is_ascii_lowercase();
                let is_vowel = matches!(c.to_ascii_lowercase(), 'a' | 'e' | 'i' | 'o' | 'u' | 'y');
                letters = if starts || is_hump { 1 } else { letters + 1 };
                consonants = if is_vowel {
                    0
                } else if starts {
                    1
                } else {
                    consonants + 1
                };
                LETTER
                    + when(starts, WORD_START)
                    + when(is_hump, HUMP)
                    + when(
                        c.is_ascii_uppercase() && previous.is_ascii_uppercase(),
                        CAPITAL_AFTER_CAPITAL,
                    )
                    + when(letters > EARLY_LETTERS, LATE_LETTER)
                    + when(consonants > 2, THIRD_CONSONANT)
            }
            '0'..='9' => DIGIT + when(previous == ' ', SPACE_BEFORE_DIGIT),
            ' ' => when(repeats == 1, INDENT_START) + when(repeats > 0, REPEATED_BLANK),
            '\t' if repeats == 0 => INDENT_START,
            '\t' => REPEATED_BLANK,
            _ if c.is_ascii_control() => CONTROL,
            _ if c.is_ascii() && !previous.is_ascii_punctuation() => FIRST_SIGN,
            _ if c.is_ascii() && repeats > 0 => REPEATED_SIGN,
            _ if c.is_ascii() => OTHER_SIGN,
            '\u{3000}'..='\u{30ff}' => KANA,
            '\u{800}'..='\u{ffff}' => THREE_BYTES,
            _ => c.len_utf8() as u64 * UNITS_PER_TOKEN,
        };
        previous = c;
    }
    u32::try_from(units.div_ceil(UNITS_PER_TOKEN)).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::estimate;

    /// With the counts of SmolLM2's tokenizer.
    const SAMPLES: [(&str, u32); 6] = [
        (
            "public int total(List<Line> lines) {\n    return lines.stream().mapToInt(Line::price).sum();\n}\n",
            30,
        ),
        (
            "Returns the price of the order in cents, or zero if nothing has been added to it yet.",
            20,
        ),
        (
            "{\"id\": 1042, \"name\": \"Basil\", \"tags\": [\"cat\", \"indoor\"], \"paid\": true}",
            31,
        ),
        (
            "<dependency>\n\t<groupId>org.acme</groupId>\n\t<version>2.4.1</version>\n</dependency>",
            34,
        ),
        ("Tm90aGluZyBpbiB0aGlzIHNlbnRlbmNlIGlzIGEgc2VjcmV0IGF0IGFsbC4=", 47),
        ("订单的总价。注文の合計を返します。주문 합계", 38),
    ];

    #[test]
    fn it_is_at_least_the_real_count_and_not_far_above() {
        for (text, real) in SAMPLES {
            assert!((real..=real * 3 / 2).contains(&estimate(text)), "{}: {text}", estimate(text));
        }
        assert_eq!(estimate(""), 0);
    }
}
