package burnish.probe;

import java.util.LinkedHashSet;
import java.util.Set;

/** The literals of some code, in the order in which they appear. */
public final class Constants {
  /** Integer, Long, Float or Double. A char is an Integer here, as it is in bytecode. */
  public final Set<Number> numbers = new LinkedHashSet<>();

  /** The integers that could be printable characters, tabs or line ends. */
  public final Set<Character> chars = new LinkedHashSet<>();

  public final Set<String> strings = new LinkedHashSet<>();

  /** The binary names in instanceof, casts, class literals and pattern switches. */
  public final Set<String> types = new LinkedHashSet<>();

  public void addAll(Constants others) {
    numbers.addAll(others.numbers);
    chars.addAll(others.chars);
    strings.addAll(others.strings);
    types.addAll(others.types);
  }
}
