package burnish.holders;

import burnish.values.Call;
import burnish.values.Copies;
import burnish.values.Prepared;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.util.ArrayList;
import java.util.List;

/** One way to make a holder with a value for each of its properties. */
final class Recipe {
  final List<String> names = new ArrayList<>();
  final List<Ty> types = new ArrayList<>();
  final List<Value> values = new ArrayList<>();

  private final Signature start;
  private final List<Signature> steps;

  /** A builder's `build`, or null where the steps are setters. */
  private final Signature finish;

  /** `start` is a constructor or a static method, and each step takes one value. */
  Recipe(Signature start, List<Signature> steps, Signature finish, Samples samples) {
    this.start = start;
    this.steps = steps;
    this.finish = finish;
    names.addAll(start.names);
    types.addAll(start.parameters);
    for (Signature step : steps) {
      names.add(Bean.property(step.name()));
      types.add(step.parameters.get(0));
    }
    for (int i = 0; i < names.size(); i++) {
      values.add(samples.next(types.get(i), names.get(i)));
    }
  }

  /** A new object of the same values. */
  Value object() {
    return object(values);
  }

  Value objectWith(int index, Value other) {
    List<Value> changed = new ArrayList<>(values);
    changed.set(index, other);
    return object(changed);
  }

  private Value object(List<Value> shared) {
    // Equal rather than the same, where the type is known to have an `equals`.
    List<Value> given = new ArrayList<>(shared);
    given.replaceAll(
        it ->
            Scope.isJdk(it.type.raw) && Comparable.class.isAssignableFrom(it.type.raw)
                ? Copies.of(it)
                : it);
    int first = start.parameters.size();
    Value object = new Call(start, given.subList(0, first));
    List<Value> calls = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      Call call = steps.get(i).call(object, given.get(first + i));
      calls.add(call);
      object = finish == null ? object : call;
    }
    return finish == null ? Prepared.of(object, calls) : finish.call(object);
  }
}
