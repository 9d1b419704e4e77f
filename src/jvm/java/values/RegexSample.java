package burnish.values;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/** Writes a string that is likely to match a regular expression. */
final class RegexSample {
  private static final int DEEPEST = 12;
  private static final int LONGEST = 200;
  private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,3})(,(\\d{0,3}))?}");
  private static final Pattern GROUP = Pattern.compile("\\?(<?[=!]|<\\w+>|[a-zA-Z-]*:?>?)");
  private static final Pattern ATOM =
      Pattern.compile(
          "\\[\\^?]?(?:\\\\.|\\[[^]]*]|[^]])*+]|\\\\[pP]\\{\\w+}|\\\\u\\w{4}|\\\\x\\w\\w|\\\\.|.",
          Pattern.DOTALL);

  private final String pattern;
  private final Dice dice;
  private int at;

  RegexSample(String pattern, Dice dice) {
    this.pattern = pattern;
    this.dice = dice;
  }

  String text() {
    return pattern.length() > 5 * LONGEST ? "" : alternatives(0).get();
  }

  private Supplier<String> alternatives(int depth) {
    List<List<Supplier<String>>> choices = new ArrayList<>();
    choices.add(new ArrayList<>());
    while (at < pattern.length() && !take(')')) {
      if (take('|')) {
        choices.add(new ArrayList<>());
      } else {
        choices.get(choices.size() - 1).add(repeated(atom(depth)));
      }
    }
    return () -> dice.pick(choices).stream().map(Supplier::get).collect(Collectors.joining());
  }

  private Supplier<String> atom(int depth) {
    if (depth < DEEPEST && take('(')) {
      Matcher kind = match(GROUP);
      Supplier<String> inner = alternatives(depth + 1);
      return kind != null && kind.group().matches(".*[=!]") ? () -> "" : inner;
    }
    String atom = match(ATOM).group();
    if (atom.matches("[$^]|\\\\[bBAzZQE]")) {
      return () -> "";
    }
    return atom.length() == 1 && !atom.equals(".") ? () -> atom : oneOf(atom);
  }

  private Supplier<String> oneOf(String atom) {
    try {
      Pattern single = Pattern.compile(atom);
      return () -> {
        int start = dice.below(0x5f);
        for (int i = 0; i < 0x180; i++) {
          String letter =
              String.valueOf((char) (i < 0x5f ? ' ' + (start + i * 7) % 0x5f : i - 0x5f));
          if (single.matcher(letter).matches()) {
            return letter;
          }
        }
        return "";
      };
    } catch (PatternSyntaxException notOnItsOwn) {
      return () -> "";
    }
  }

  private Supplier<String> repeated(Supplier<String> atom) {
    Matcher count = match(COUNT);
    int least;
    int most;
    if (count != null) {
      least = Integer.parseInt(count.group(1));
      boolean isOpen = count.group(2) != null && count.group(3).isEmpty();
      most = count.group(2) == null ? least : isOpen ? least + 2 : Integer.parseInt(count.group(3));
    } else if (take('?') || take('*') || take('+')) {
      least = pattern.charAt(at - 1) == '+' ? 1 : 0;
      most = pattern.charAt(at - 1) == '?' ? 1 : 3;
    } else {
      return atom;
    }
    if (!take('?')) {
      take('+');
    }
    return () -> {
      StringBuilder text = new StringBuilder();
      int times = least + dice.below(1 + Math.max(0, Math.min(most - least, 4)));
      for (int i = 0; i < times && text.length() < LONGEST; i++) {
        text.append(atom.get());
      }
      return text.toString();
    };
  }

  private boolean take(char sign) {
    boolean isNext = at < pattern.length() && pattern.charAt(at) == sign;
    at += isNext ? 1 : 0;
    return isNext;
  }

  private Matcher match(Pattern token) {
    Matcher matcher = token.matcher(pattern).region(at, pattern.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }
}
