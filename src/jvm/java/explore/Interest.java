package burnish.explore;

import burnish.values.ArrayOf;
import burnish.values.Assertion;
import burnish.values.Call;
import burnish.values.Check;
import burnish.values.FieldRead;
import burnish.values.Literal;
import burnish.values.NullValue;
import burnish.values.Plan;
import burnish.values.Scope;
import burnish.values.Value;
import java.lang.reflect.Member;
import java.util.Arrays;
import java.util.List;

/** How much a check tells a reader. */
final class Interest {
  /** The dullness from which a check shows nothing by itself. */
  static final int BLANK = 3;

  private static final List<Object> DEFAULTS =
      Arrays.asList("", false, 0, 0L, 0.0, 0f, (short) 0, (byte) 0, '\0');

  private Interest() {}

  /** Lowest for a type, and then for a value that the plan put in. */
  static int dullness(Assertion check, Plan plan) {
    if (isBrittle(check, plan)) {
      return BLANK + 1;
    }
    if (check.kind == Assertion.Kind.INSTANCE_OF) {
      return -1;
    }
    if (isBlank(check)) {
      return BLANK;
    }
    Object value = check.expected instanceof Literal ? ((Literal) check.expected).value : null;
    if (value instanceof Boolean) {
      return 2;
    }
    boolean isGiven =
        plan.values().stream()
            .anyMatch(it -> it instanceof Literal && ((Literal) it).value.equals(value));
    return isGiven || check.kind == Assertion.Kind.SAME ? 0 : 1;
  }

  /** Whether it reads a `toString` or an internal member, which change freely. */
  static boolean isBrittle(Assertion check, Plan plan) {
    for (Value at = check.actual;
        !at.parts.isEmpty() && !plan.values().contains(at);
        at = at.parts.get(0)) {
      Member member = member(at);
      boolean isText =
          member != null
              && member.getName().equals("toString")
              && !Scope.isJdk(member.getDeclaringClass());
      if (isText || member != null && Scope.isInternal(member)) {
        return true;
      }
    }
    return false;
  }

  /** The getter or field of a plan's object through which the check looks, or null. */
  static Member window(Check check, Plan plan) {
    Member member = null;
    Value at = check instanceof Assertion ? ((Assertion) check).actual : plan.act;
    for (; !at.parts.isEmpty() && !plan.values().contains(at); at = at.parts.get(0)) {
      member = member(at);
    }
    return member;
  }

  private static Member member(Value value) {
    return value instanceof Call
        ? ((Call) value).signature.member
        : value instanceof FieldRead ? ((FieldRead) value).field : null;
  }

  /** Whether it finds null, zero or nothing. */
  static boolean isBlank(Assertion check) {
    Value expected = check.expected;
    if (expected instanceof Literal) {
      boolean asksIfEmpty =
          check.actual instanceof Call && ((Call) check.actual).signature.name().equals("isEmpty");
      return asksIfEmpty
          ? ((Literal) expected).value.equals(true)
          : DEFAULTS.contains(((Literal) expected).value);
    }
    return expected instanceof NullValue || expected instanceof ArrayOf && expected.parts.isEmpty();
  }
}
