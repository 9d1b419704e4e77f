package burnish.compare;

/** One place where two outcomes differ. */
final class Difference {
  /** Such as {@code the result.total}. */
  final String path;

  final String before;
  final String after;

  Difference(String path, String before, String after) {
    this.path = path;
    this.before = before;
    this.after = after;
  }

  /** Whether one of the two places is the other, or lies in it. */
  static boolean overlap(String one, String other) {
    String longer = one.length() > other.length() ? one : other;
    String shorter = one.length() > other.length() ? other : one;
    return longer.startsWith(shorter)
        && (longer.length() == shorter.length()
            || !Character.isJavaIdentifierPart(longer.charAt(shorter.length())));
  }
}
