package burnish.values;

import burnish.probe.Constants;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Literals worth trying: those of some code, or those that runs have compared or returned. */
public final class Pool {
  private static final int MOST = 400;
  private static final int LONGEST = 120;

  final List<Number> numbers = new ArrayList<>();
  final List<Character> chars = new ArrayList<>();
  final List<String> strings = new ArrayList<>();
  final List<String> patterns = new ArrayList<>();
  final List<String> types = new ArrayList<>();
  final List<byte[]> bytes = new ArrayList<>();
  private final Set<Object> known = new HashSet<>();
  private int turn;

  public Pool add(Constants constants) {
    constants.numbers.forEach(this::add);
    constants.chars.forEach(this::add);
    constants.strings.forEach(this::add);
    constants.types.forEach(name -> keep(types, name, "type " + name));
    return this;
  }

  public void add(Object value) {
    if (value instanceof String) {
      String text = (String) value;
      if (text.length() <= LONGEST && Literal.fits(text) && !Expected.hasIdentity(text)) {
        keep(strings, text, text);
      }
    } else if (value instanceof Character) {
      keep(chars, (Character) value, value);
    } else if (value instanceof Number && Scope.isJdk(value.getClass())) {
      Number number = (Number) value;
      keep(numbers, number, number);
      if (value instanceof Integer && number.intValue() >= '\t' && number.intValue() <= '~') {
        add((char) number.intValue());
      }
    } else if (value instanceof Pattern) {
      keep(patterns, value.toString(), "pattern " + value);
    } else if (value instanceof Class) {
      keep(types, ((Class<?>) value).getName(), value.toString());
    } else if (value instanceof Enum) {
      add(((Enum<?>) value).name());
    } else if (value instanceof byte[] && ((byte[]) value).length <= LONGEST) {
      keep(bytes, ((byte[]) value).clone(), Arrays.toString((byte[]) value) + "b");
    } else if (value instanceof char[]) {
      add(new String((char[]) value));
    }
  }

  private <T> void keep(List<T> kind, T value, Object key) {
    if (known.size() > 20 * MOST) {
      known.clear();
    }
    if (!known.add(key)) {
      return;
    }
    if (kind.size() < MOST) {
      kind.add(value);
    } else {
      kind.set(MOST / 2 + turn++ % (MOST / 2), value);
    }
  }
}
