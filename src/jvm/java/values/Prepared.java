package burnish.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** An object, its first part, after the other parts have been called on it. */
public final class Prepared extends Value {
  private Prepared(List<Value> parts) {
    super(parts.get(0).type, parts);
  }

  /** Each step has `object` itself as its receiver. */
  public static Value of(Value object, List<? extends Value> steps) {
    List<Value> parts =
        new ArrayList<>(object instanceof Prepared ? object.parts : Arrays.asList(object));
    parts.addAll(steps);
    return parts.size() == 1 ? object : new Prepared(parts);
  }

  /** The value that steps take as their receiver. */
  public static Value core(Value value) {
    return value instanceof Prepared ? core(value.parts.get(0)) : value;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    for (Value part : parts) {
      run.get(part);
    }
    return run.get(parts.get(0));
  }

  @Override
  protected Object write(Script script) {
    Object object = script.named(parts.get(0));
    parts.subList(1, parts.size()).forEach(script::perform);
    return object;
  }

  @Override
  protected String label() {
    return "prepared";
  }

  @Override
  public Value with(List<Value> others) {
    return others.size() == 1 ? others.get(0) : new Prepared(others);
  }

  @Override
  public Value vary(Chooser chooser) {
    Random random = chooser.random();
    if (random.nextInt(3) == 0) {
      return withoutPart(1 + random.nextInt(parts.size() - 1));
    }
    Value step = chooser.step(core(this));
    if (step == null) {
      return null;
    }
    List<Value> others = new ArrayList<>(parts);
    others.add(1 + random.nextInt(parts.size()), step);
    return with(others);
  }

  @Override
  public List<Value> simpler() {
    List<Value> simpler = new ArrayList<>();
    if (parts.size() > 2) {
      simpler.add(parts.get(0));
    }
    for (int i = parts.size() - 1; i > 0; i--) {
      simpler.add(withoutPart(i));
    }
    return simpler;
  }

  @Override
  public int weight() {
    return 2 * parts.size();
  }
}
