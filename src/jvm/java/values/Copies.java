package burnish.values;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes a second object in the same way as a first. */
public final class Copies {
  private Copies() {}

  /** Constants and extensions' values stay shared. */
  public static Value of(Value value) {
    return copy(value, new HashMap<>());
  }

  private static Value copy(Value value, Map<Value, Value> done) {
    if (value.isConstant() || isForeign(value)) {
      return value;
    }
    if (!done.containsKey(value)) {
      List<Value> parts = new ArrayList<>();
      value.parts.forEach(part -> parts.add(copy(part, done)));
      done.put(value, value.with(parts));
    }
    return done.get(value);
  }

  /** Whether an extension made it, as it does a mock. */
  public static boolean isForeign(Value value) {
    return Prepared.core(value).getClass().getPackage() != Value.class.getPackage();
  }
}
