package burnish.probe;

import burnish.shared.Json;
import java.util.Map;

/** A fault that PIT would seed, and that a run can switch on. */
public final class Mutant {
  /** Its index in {@link Focus#mutants}. */
  public final int id;

  public final MethodFacts method;
  public final int line;

  /** The simple name of PIT's mutator. */
  public final String mutator;

  /** From 0, among those with the same method, line and mutator. */
  public final int ordinal;

  Mutant(int id, MethodFacts method, int line, String mutator, int ordinal) {
    this.id = id;
    this.method = method;
    this.line = line;
    this.mutator = mutator;
    this.ordinal = ordinal;
  }

  public Map<String, Object> json() {
    return Json.object(
        "class", method.owner.name,
        "method", method.key(),
        "line", line,
        "mutator", mutator,
        "ordinal", ordinal);
  }

  @Override
  public String toString() {
    return mutator + " " + ordinal + " at " + method.name + ":" + line;
  }
}
