package burnish.holders;

import burnish.values.Chooser;
import burnish.values.Literal;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Constructor;
import java.math.BigDecimal;
import java.util.Date;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Plausible values for one case. No two are equal, so that a swapped assignment shows. */
final class Samples {
  /** How a name ends, and a text for it. */
  private static final String[][] TEXTS = {
    {"firstname", "Ada"},
    {"lastname", "Lovelace"},
    {"fullname", "Ada Lovelace"},
    {"username", "ada"},
    {"email", "ada@example.com"},
    {"city", "Lisbon"},
    {"address", "12 Harbour Road"},
    {"country", "PT"},
    {"currency", "EUR"},
    {"phone", "5550100123"},
    {"postcode", "1100-148"},
    {"url", "https://example.com/a"},
    {"message", "it went wrong"}
  };

  private static final int[] NUMBERS = {7, 12, 25, 31, 42, 56, 64, 73, 88, 95};

  private final Chooser chooser;
  private final Set<String> used = new HashSet<>();
  private int count;
  private boolean flag;

  Samples(Chooser chooser) {
    this.chooser = chooser;
  }

  Value next(Ty type, String name) {
    Value value = null;
    for (int tries = 0; tries < 6; tries++) {
      value = draw(type, name, tries);
      if (value.type.raw == boolean.class || used.add(value.toString())) {
        break;
      }
    }
    return value;
  }

  /** One that differs from `old`. */
  Value other(Value old, Ty type, String name) {
    boolean isFlag = old instanceof Literal && old.type.raw == boolean.class;
    return isFlag ? new Literal(!(Boolean) ((Literal) old).value) : next(type, name);
  }

  private Value draw(Ty type, String name, int tries) {
    Class<?> raw = type.unboxed().raw;
    if (raw == String.class) {
      return new Literal(text(name == null ? "text" : name, tries));
    }
    if (raw == boolean.class) {
      flag = !flag;
      return new Literal(flag);
    }
    int number = NUMBERS[count % NUMBERS.length] + 100 * (count / NUMBERS.length);
    Value value = numeric(type, raw, number);
    if (value != null) {
      count++;
      return value;
    }
    if (raw == Throwable.class || raw == Exception.class) {
      return construct(Ty.of(IllegalStateException.class), String.class, "the cause");
    }
    return chooser.plain(type, name);
  }

  private Value numeric(Ty type, Class<?> raw, int number) {
    if (raw == int.class || raw == long.class) {
      return new Literal(raw == int.class ? (Object) number : (Object) (long) number);
    }
    if (raw == double.class || raw == float.class) {
      return new Literal(raw == float.class ? (Object) (number + 0.5f) : (Object) (number + 0.5));
    }
    if (raw == Date.class || raw.getName().equals("java.sql.Timestamp")) {
      return construct(type, long.class, 1_700_000_000_000L + number * 100_000_000L);
    }
    return raw == BigDecimal.class ? construct(type, String.class, number + ".50") : null;
  }

  private Value construct(Ty type, Class<?> parameter, Object argument) {
    try {
      Constructor<?> constructor = type.raw.getConstructor(parameter);
      return new Signature(chooser.scope(), type, constructor).call(new Literal(argument));
    } catch (NoSuchMethodException absent) {
      return chooser.plain(type, null);
    }
  }

  private static String text(String name, int tries) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (String[] entry : TEXTS) {
      if (tries == 0 && lower.endsWith(entry[0])) {
        return entry[1];
      }
    }
    String words = name.replaceAll("(?<=[a-z])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    return words + "-" + (tries + 1);
  }
}
