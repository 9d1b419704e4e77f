package burnish.probe;

/** How far two values are from being equal. It never calls the project's code. */
final class Gaps {
  static final double LEAST = 1e-12;

  /** Between values that can't be compared. */
  static final double WIDE = 1e30;

  private static final int LONGEST = 128;

  /** Above the gap of any two characters, so that a right length comes first. */
  private static final double MISSING_CHARACTER = 1;

  private Gaps() {}

  static double between(Object left, Object right) {
    if (left instanceof String && right instanceof String) {
      return between((String) left, (String) right);
    }
    if (isNumber(left) && isNumber(right)) {
      return between(((Number) left).doubleValue(), ((Number) right).doubleValue());
    }
    if (left instanceof Character && right instanceof Character) {
      return Math.abs((Character) left - (Character) right);
    }
    return left == null || right == null ? WIDE : 1;
  }

  static double between(double left, double right) {
    double gap = Math.abs(left - right);
    return gap < WIDE ? gap : WIDE;
  }

  static double between(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    return Math.abs(left.length() - right.length()) * MISSING_CHARACTER
        + aligned(left, 0, right, shared);
  }

  /** From {@code text} having {@code part} at an index, which may lie outside it. */
  static double at(String text, int index, String part) {
    int from = Math.max(index, 0);
    int shared = Math.min(text.length() - from, part.length());
    return (part.length() - shared) * MISSING_CHARACTER + aligned(text, from, part, shared);
  }

  static double anywhere(String text, String part) {
    double least = at(text, 0, part);
    for (int i = 1; i <= Math.min(text.length() - part.length(), LONGEST); i++) {
      least = Math.min(least, at(text, i, part));
    }
    return least;
  }

  static boolean isNumber(Object value) {
    return value instanceof Number && value.getClass().getClassLoader() == null;
  }

  private static double aligned(String text, int from, String part, int length) {
    double sum = 0;
    for (int i = 0; i < Math.min(length, LONGEST); i++) {
      double gap = Math.abs(text.charAt(from + i) - part.charAt(i));
      sum += gap / (gap + 1);
    }
    return sum;
  }
}
