package burnish.values;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes and varies strings. */
final class Texts {
  private static final int LONGEST = 300;
  private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,15}(\\.\\d{1,6})?");
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final List<String> SHAPES =
      Arrays.asList(
          "",
          "",
          " ",
          "a",
          "b",
          "ab",
          "abc",
          "A",
          "1",
          "42",
          "-1",
          "1.5",
          "true",
          "Hello World",
          " a ",
          "a,b",
          "a,b\nc,d",
          "a=b",
          "a.b",
          "a b c",
          "line one\nline two",
          "a\r\nb",
          "\"a\"",
          "caf\u00e9",
          "The quick brown fox jumps over the lazy dog",
          "0123456789abcdef",
          "UTF-8");

  private final Dice dice;
  private final Numbers numbers;

  Texts(Dice dice, Numbers numbers) {
    this.dice = dice;
    this.numbers = numbers;
  }

  /** `others` are the strings that the plan already has. */
  String any(String hint, List<String> others) {
    int way = dice.below(100);
    if (!others.isEmpty() && dice.chance(15)) {
      return valid(around(dice.pick(others), others), "a");
    } else if (way < 18) {
      return dice.pickEarly(Words.texts(hint));
    } else if (way < 36) {
      return dice.pick(SHAPES);
    } else if (way < 58) {
      return dice.pooled(pool -> pool.strings, "a");
    } else if (way < 66) {
      String pattern = dice.pooled(pool -> pool.patterns, null);
      return pattern == null ? token(others) : valid(new RegexSample(pattern, dice).text(), "a");
    }
    StringBuilder text = new StringBuilder();
    for (int count = 2 + dice.below(dice.chance(70) ? 2 : 8); count > 0; count--) {
      text.append(token(others));
    }
    return valid(text.toString(), "a");
  }

  /** A name that the plan has, with signs around it, as in a key and its value. */
  private String around(String name, List<String> others) {
    String before = dice.chance(80) ? sign() : "";
    String part = dice.chance(15) ? name.substring(0, dice.below(name.length() + 1)) : name;
    return before + part + (dice.chance(65) ? "" : (dice.chance(75) ? sign() : "") + token(others));
  }

  private String sign() {
    for (int tries = 0; tries < 6; tries++) {
      String pooled = dice.pooled(pool -> pool.strings, "");
      if (!pooled.isEmpty() && pooled.length() <= 2 && dice.chance(70)) {
        return pooled;
      }
    }
    return String.valueOf(numbers.character());
  }

  private String token(List<String> others) {
    int way = dice.below(100);
    if (way < 20 && !others.isEmpty()) {
      return dice.pick(others);
    } else if (way < 55) {
      String pooled = dice.pooled(pool -> pool.strings, "a");
      // A long literal is most often a message, and no part of any input.
      return pooled.length() > 12 && dice.chance(85) ? String.valueOf(numbers.character()) : pooled;
    } else if (way < 90) {
      return String.valueOf(numbers.character());
    }
    return way < 95 ? dice.pick(Words.PLAIN) : String.valueOf(dice.below(100));
  }

  String vary(String old, String hint, List<String> others) {
    if (DECIMAL.matcher(old).matches() && dice.chance(60)) {
      Number next =
          dice.chance(50) ? numbers.number(true) : numbers.vary(Double.valueOf(old), true);
      return Double.isFinite(next.doubleValue()) ? decimal(next) : old;
    }
    if (old.isEmpty() || dice.chance(10)) {
      return any(hint, others);
    }
    Matcher word = WORD.matcher(old);
    if (!others.isEmpty()
        && dice.chance(12)
        && word.find(dice.chance(60) ? 0 : dice.below(old.length()))) {
      return valid(
          old.substring(0, word.start()) + dice.pick(others) + old.substring(word.end()), old);
    }
    int from = dice.chance(25) ? 0 : dice.below(old.length());
    int to = Math.min(old.length(), from + 1 + (dice.chance(65) ? 0 : dice.below(old.length())));
    String head = old.substring(0, from);
    String middle = old.substring(from, to);
    return valid(edit(head, middle, old.substring(to), others), old);
  }

  private String edit(String head, String middle, String tail, List<String> others) {
    String old = head + middle + tail;
    switch (dice.below(15)) {
      case 0:
      case 1:
        return head + tail;
      case 2:
      case 3:
        return head + token(others) + tail;
      case 4:
      case 5:
        return head + token(others) + middle + tail;
      case 6:
      case 7:
        return old + token(others);
      case 8:
        return head + middle + middle + tail;
      case 9:
        return head
            + (char) (middle.charAt(0) + (dice.chance(50) ? 1 : -1))
            + middle.substring(1)
            + tail;
      case 10:
        return dice.chance(50) ? old.toUpperCase(Locale.ROOT) : old.toLowerCase(Locale.ROOT);
      case 11:
        String mark = token(others);
        return dice.chance(50) ? mark + old + mark : old + mark + old;
      case 12:
        return resize(old, dice.chance(50) ? dice.below(20) : numbers.number(false).intValue());
      case 13:
        return head + numbers.character() + middle.substring(1) + tail;
      default:
        return swapCompared(old, others);
    }
  }

  /** Where the run compared a piece of the text with something, puts that in its place. */
  private String swapCompared(String old, List<String> others) {
    for (int tries = 0; tries < 6; tries++) {
      Object piece = dice.chance(50) ? dice.pick(dice.seen.strings) : dice.pick(dice.seen.chars);
      String found = piece == null ? "" : piece.toString();
      int at = old.toUpperCase(Locale.ROOT).indexOf(found.toUpperCase(Locale.ROOT));
      if (!found.isEmpty() && at >= 0 && at + found.length() <= old.length()) {
        Object other =
            piece instanceof String ? dice.pick(dice.seen.strings) : dice.pick(dice.seen.chars);
        return old.substring(0, at) + other + old.substring(at + found.length());
      }
    }
    return token(others) + old;
  }

  private static String resize(String text, int length) {
    StringBuilder resized = new StringBuilder();
    for (int i = 0; i < Math.min(length, LONGEST); i++) {
      resized.append(text.charAt(i % text.length()));
    }
    return resized.toString();
  }

  static String decimal(Number number) {
    BigDecimal exact = new BigDecimal(number.toString());
    return exact.setScale(4, java.math.RoundingMode.HALF_UP).stripTrailingZeros().toPlainString();
  }

  private static String valid(String text, String otherwise) {
    return text.length() <= LONGEST && Literal.fits(text) ? text : otherwise;
  }
}
