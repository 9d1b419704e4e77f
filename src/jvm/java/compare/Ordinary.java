package burnish.compare;

import burnish.values.Literal;
import burnish.values.NullValue;
import burnish.values.Plan;
import burnish.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a fix must leave as it is: the results of plain inputs, which attack nothing. */
final class Ordinary {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9]+([-_.@][A-Za-z0-9]+)*");

  private Ordinary() {}

  static boolean isInput(Plan plan) {
    return plan.values().stream().allMatch(Ordinary::isPlain);
  }

  private static boolean isPlain(Value value) {
    Object literal = value instanceof Literal ? ((Literal) value).value : null;
    boolean isText = literal instanceof String || literal instanceof Character;
    return isText
        ? literal.toString().length() < 100 && PLAIN.matcher(literal.toString()).matches()
        : !(value instanceof NullValue);
  }

  /**
   * A fix may refuse an input. And where it asks its collaborators for something else, the old
   * code's stubs don't answer it.
   */
  static boolean areComparable(Picture old, Picture now) {
    if (old.part(Stage.RESULT) == null || now.part(Stage.RESULT) == null) {
      return false;
    }
    List<Difference> found = new ArrayList<>();
    calls(old).differences(calls(now), "", found::add);
    return found.isEmpty();
  }

  /** A fix may close what was left open, and tell of what was kept quiet. */
  static boolean mayDiffer(Difference difference) {
    return difference.path.startsWith(Stage.CALLS) || difference.path.startsWith(Stage.PRINTED);
  }

  private static Picture calls(Picture outcome) {
    return Stage.sequence(
        outcome.part(Stage.CALLS).parts.stream()
            .filter(call -> !call.text.endsWith(".close"))
            .collect(Collectors.toList()));
  }
}
