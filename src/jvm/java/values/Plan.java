package burnish.values;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A test without its checks: some preparing steps, and the one call under test. */
public final class Plan {
  public final List<Value> steps;
  public final Call act;
  private List<Value> values;

  public Plan(List<? extends Value> steps, Call act) {
    this.steps = new ArrayList<>(steps);
    this.act = act;
  }

  public Plan(Call act) {
    this(Collections.emptyList(), act);
  }

  /** Each value once, after its parts. The act is the last. */
  public List<Value> values() {
    if (values == null) {
      Set<Value> found = new LinkedHashSet<>();
      steps.forEach(step -> collect(step, found));
      collect(act, found);
      values = new ArrayList<>(found);
    }
    return values;
  }

  public static void collect(Value value, Set<Value> found) {
    if (!found.contains(value)) {
      value.parts.forEach(part -> collect(part, found));
      found.add(value);
    }
  }

  public int weight() {
    int weight = 2 * steps.size();
    for (Value value : values()) {
      weight += value.weight();
    }
    return weight;
  }

  /** Replaces it wherever it is used. The new value may contain the old. */
  public Plan replace(Value old, Value replacement) {
    Map<Value, Value> done = new HashMap<>();
    done.put(old, replacement);
    return rebuild(Collections.emptyMap(), done);
  }

  /** Replaces each key wherever it is used, also within the other replacements. */
  public Plan revise(Map<Value, Value> revisions) {
    return revisions.isEmpty() ? this : rebuild(revisions, new HashMap<>());
  }

  private Plan rebuild(Map<Value, Value> revisions, Map<Value, Value> done) {
    List<Value> rebuilt = new ArrayList<>();
    steps.forEach(step -> rebuilt.add(rebuild(step, revisions, done)));
    return new Plan(rebuilt, (Call) rebuild(act, revisions, done));
  }

  private static Value rebuild(Value old, Map<Value, Value> revisions, Map<Value, Value> done) {
    Value known = done.putIfAbsent(old, old);
    if (known != null) {
      return known;
    }
    Value value = revisions.getOrDefault(old, old);
    List<Value> parts = new ArrayList<>();
    value.parts.forEach(part -> parts.add(rebuild(part, revisions, done)));
    Value rebuilt = parts.equals(value.parts) ? value : value.with(parts);
    done.put(old, rebuilt);
    return rebuilt;
  }

  @Override
  public String toString() {
    return steps.isEmpty() ? act.toString() : steps + "; " + act;
  }
}
