package burnish.values;

import burnish.shared.Json;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** An array of its parts. */
public final class ArrayOf extends Value {
  private static final int LONGEST = 40;
  private final String hint;

  public ArrayOf(Ty type, String hint, List<Value> elements) {
    super(type, elements);
    this.hint = hint;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    Object array = Array.newInstance(run.realm.type(type.raw.getComponentType()), parts.size());
    for (int i = 0; i < parts.size(); i++) {
      Array.set(array, i, run.get(parts.get(i)));
    }
    return array;
  }

  @Override
  protected Object write(Script script) {
    List<Object> elements = new ArrayList<>();
    parts.forEach(part -> elements.add(script.of(part)));
    return Json.object(
        "kind", "array", "type", Ty.of(type.raw.getComponentType()), "elements", elements);
  }

  @Override
  protected String label() {
    return type.toString();
  }

  @Override
  public Value with(List<Value> others) {
    return new ArrayOf(type, hint, others);
  }

  @Override
  public Ty slot(int part) {
    return type.element();
  }

  @Override
  public String hint(int part) {
    return hint;
  }

  @Override
  public Value vary(Chooser chooser) {
    Random random = chooser.random();
    List<Value> others = new ArrayList<>(parts);
    int way = parts.isEmpty() ? 0 : random.nextInt(6);
    if (way <= 2 && parts.size() < LONGEST) {
      Value added =
          way == 2 ? parts.get(random.nextInt(parts.size())) : chooser.any(type.element(), hint);
      others.add(random.nextInt(parts.size() + 1), added);
    } else if (way == 3) {
      Collections.swap(others, random.nextInt(parts.size()), random.nextInt(parts.size()));
    } else {
      others.remove(random.nextInt(parts.size()));
    }
    return with(others);
  }

  @Override
  public List<Value> simpler() {
    List<Value> simpler = new ArrayList<>();
    if (parts.size() > 3) {
      simpler.add(with(parts.subList(0, parts.size() / 2)));
      simpler.add(with(parts.subList(parts.size() / 2, parts.size())));
    }
    for (int i = parts.size() - 1; i >= 0; i--) {
      simpler.add(withoutPart(i));
    }
    return simpler;
  }

  @Override
  public int weight() {
    return 2;
  }
}
