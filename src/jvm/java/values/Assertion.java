package burnish.values;

import burnish.shared.Json;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A check on one value, as JUnit would make it. */
public final class Assertion extends Check {
  /** Named as in the JSON. */
  public enum Kind {
    EQUAL,
    NOT_EQUAL,
    SAME,
    NOT_SAME,
    NOT_NULL,
    INSTANCE_OF
  }

  public final Kind kind;
  public final Value actual;

  /** Null for `NOT_NULL`. For `INSTANCE_OF` only its type counts. */
  public final Value expected;

  public Assertion(Rank rank, Kind kind, Value expected, Value actual) {
    super(rank, expected == null ? Arrays.asList(actual) : Arrays.asList(expected, actual));
    this.kind = kind;
    this.expected = expected;
    this.actual = actual;
  }

  public Assertion ranked(Rank other) {
    return new Assertion(other, kind, expected, actual);
  }

  @Override
  public boolean holds(Run run) throws Throwable {
    Object wanted = expected == null ? null : run.get(expected);
    Object found = run.get(actual);
    switch (kind) {
      case EQUAL:
        return Objects.deepEquals(wanted, found);
      case NOT_EQUAL:
        return !Objects.equals(wanted, found);
      case SAME:
        return wanted == found;
      case NOT_SAME:
        return wanted != found;
      case NOT_NULL:
        return found != null;
      default:
        return run.realm.type(expected.type.raw).isInstance(found);
    }
  }

  @Override
  public Object write(Script script) {
    Map<String, Object> json = Json.object("kind", kind.name().toLowerCase(Locale.ROOT));
    if (kind == Kind.INSTANCE_OF) {
      json.put("type", Ty.of(expected.type.raw));
    } else if (expected != null) {
      json.put("expected", script.of(expected));
    }
    json.put("actual", script.of(actual));
    if (kind == Kind.EQUAL) {
      json.put("type", actual.type);
    }
    return json;
  }

  @Override
  public String toString() {
    return kind + " " + expected + " " + actual;
  }
}
