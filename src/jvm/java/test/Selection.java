package burnish.test;

import burnish.shared.Request;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which tests the build runs. */
final class Selection {
  private static final Pattern TOKEN = Pattern.compile("(any|none)\\(\\)|[!&|,()]|[^!&|,()\\s]+");

  final List<String> includedTags;
  final List<String> excludedTags;
  private final List<String> excludedTests;
  /** The only methods to run, in their order. Empty for all, in the framework's order. */
  private final List<String> script;

  Selection(Request request, List<String> script) {
    this.script = script;
    includedTags = request.texts("included_tags");
    excludedTags = request.texts("excluded_tags");
    excludedTests = request.texts("excluded_tests");
  }

  boolean isScripted() {
    return !script.isEmpty();
  }

  int turnOf(String method) {
    return script.indexOf(method);
  }

  boolean allowsTags(Collection<String> tags) {
    return (includedTags.isEmpty() || includedTags.stream().anyMatch(it -> holds(it, tags)))
        && excludedTags.stream().noneMatch(it -> holds(it, tags));
  }

  boolean allowsTest(String type, String method) {
    if (isScripted() && turnOf(method) < 0) {
      return false;
    }
    String simple = type.substring(type.lastIndexOf('.') + 1);
    for (String excluded : excludedTests) {
      String glob = excluded.contains("#") ? excluded : excluded + "#*";
      Pattern pattern = Pattern.compile(Pattern.quote(glob).replace("*", "\\E.*\\Q"));
      if (pattern.matcher(type + "#" + method).matches() || pattern.matcher(simple + "#" + method).matches()) {
        return false;
      }
    }
    return true;
  }

  /** Evaluates one of JUnit's tag expressions, such as {@code fast & !(db | docker)}. */
  private static boolean holds(String expression, Collection<String> tags) {
    Deque<String> tokens = new ArrayDeque<>();
    for (Matcher token = TOKEN.matcher(expression); token.find(); ) {
      tokens.add(token.group());
    }
    return either(tokens, tags);
  }

  private static boolean either(Deque<String> tokens, Collection<String> tags) {
    boolean holds = both(tokens, tags);
    while (take(tokens, "|") || take(tokens, ",")) {
      holds |= both(tokens, tags);
    }
    return holds;
  }

  private static boolean both(Deque<String> tokens, Collection<String> tags) {
    boolean holds = single(tokens, tags);
    while (take(tokens, "&")) {
      holds &= single(tokens, tags);
    }
    return holds;
  }

  private static boolean single(Deque<String> tokens, Collection<String> tags) {
    if (take(tokens, "!")) {
      return !single(tokens, tags);
    }
    if (take(tokens, "(")) {
      boolean holds = either(tokens, tags);
      take(tokens, ")");
      return holds;
    }
    if (take(tokens, "any()")) {
      return !tags.isEmpty();
    }
    return take(tokens, "none()") ? tags.isEmpty() : !tokens.isEmpty() && tags.contains(tokens.poll());
  }

  private static boolean take(Deque<String> tokens, String token) {
    return token.equals(tokens.peek()) && tokens.poll() != null;
  }
}
