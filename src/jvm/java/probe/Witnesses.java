package burnish.probe;

import java.util.Collection;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jacoco.cli.internal.asm.Opcodes;

/** What focused code calls before a comparison, to tell the next jump how near it was. */
public final class Witnesses {
  private static final int MOST_ELEMENTS = 32;
  private static final int MOST_PATTERNS = 512;
  private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

  static double gap;

  /** What the last switch on strings was given. */
  static String selector;

  private Witnesses() {}

  public static int longs(long left, long right, int number) {
    Trace trace = Site.all[number].trace;
    if (left != right && trace.wantsOperands()) {
      trace.operand(left);
      trace.operand(right);
    }
    boolean mayOverflow = (left ^ right) < 0;
    gap = Math.abs(mayOverflow ? (double) left - right : (double) (left - right));
    return Long.compare(left, right);
  }

  public static int floats(float left, float right, int number) {
    return doubles(left, right, number);
  }

  public static int doubles(double left, double right, int number) {
    Site site = Site.all[number];
    if (left != right && site.trace.wantsOperands()) {
      site.trace.operand(left);
      site.trace.operand(right);
    }
    gap = Gaps.between(left, right);
    int unordered = site.opcode == Opcodes.FCMPG || site.opcode == Opcodes.DCMPG ? 1 : -1;
    return left == right ? 0 : left < right ? -1 : left > right ? 1 : unordered;
  }

  public static void equal(Object left, Object right, int number) {
    note(number, left, right);
    gap = Gaps.between(left, right);
  }

  public static void equalIgnoringCase(Object left, Object right, int number) {
    note(number, left, right);
    gap = Gaps.between(folded(left), folded(right));
  }

  public static void starts(Object text, Object part, int number) {
    note(number, text, part);
    gap = areTexts(text, part) ? Gaps.at((String) text, 0, (String) part) : Gaps.WIDE;
  }

  public static void ends(Object text, Object part, int number) {
    note(number, text, part);
    gap = Gaps.WIDE;
    if (areTexts(text, part)) {
      int index = ((String) text).length() - ((String) part).length();
      gap = Gaps.at((String) text, index, (String) part);
    }
  }

  public static void includes(Object text, Object part, int number) {
    note(number, text, part);
    gap = areTexts(text, part) ? Gaps.anywhere((String) text, (String) part) : Gaps.WIDE;
  }

  public static void empty(Object text, int number) {
    gap = text instanceof String ? ((String) text).length() : Gaps.WIDE;
  }

  public static void sign(Object value, int number) {
    gap = Gaps.between(value, (Object) 0);
  }

  public static void selects(Object text, int number) {
    selector = (String) text;
  }

  /** For a collection's elements, or a map's keys. */
  public static void member(Object container, Object wanted, int number) {
    Trace trace = Site.all[number].trace;
    note(trace, wanted);
    double least = Gaps.WIDE;
    if (isPlainContainer(container)) {
      Object members = container instanceof Map ? ((Map<?, ?>) container).keySet() : container;
      try {
        Iterator<?> each = ((Collection<?>) members).iterator();
        for (int i = 0; i < MOST_ELEMENTS && each.hasNext(); i++) {
          Object member = each.next();
          note(trace, member);
          least = Math.min(least, Gaps.between(member, wanted));
        }
      } catch (RuntimeException unreadable) {
        least = Gaps.WIDE;
      }
    }
    gap = least;
  }

  /** For a regular expression as text or as a pattern, or a class. */
  public static void shape(Object shape, int number) {
    Trace trace = Site.all[number].trace;
    if (shape == null || !trace.wantsOperands()) {
      return;
    }
    if (!(shape instanceof String)) {
      trace.operand(shape);
      return;
    }
    if (PATTERNS.size() > MOST_PATTERNS) {
      PATTERNS.clear();
    }
    try {
      trace.operand(PATTERNS.computeIfAbsent((String) shape, Pattern::compile));
    } catch (PatternSyntaxException invalid) {
      trace.operand(shape);
    }
  }

  static void note(Trace trace, Object value) {
    if (value instanceof String
        || value instanceof Enum
        || value instanceof Character
        || Gaps.isNumber(value)) {
      trace.operand(value);
    }
  }

  private static void note(int number, Object left, Object right) {
    note(Site.all[number].trace, left);
    note(Site.all[number].trace, right);
  }

  private static boolean isPlainContainer(Object value) {
    return (value instanceof Collection || value instanceof Map)
        && value.getClass().getClassLoader() == null;
  }

  private static boolean areTexts(Object left, Object right) {
    return left instanceof String && right instanceof String;
  }

  private static Object folded(Object value) {
    return value instanceof String ? ((String) value).toLowerCase(Locale.ROOT) : value;
  }
}
