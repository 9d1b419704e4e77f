package burnish.values;

import burnish.shared.Json;
import java.lang.reflect.Array;
import java.util.List;

/** An element of an array, or its length. */
public final class ArrayPart extends Value {
  public static final int LENGTH = -1;
  private final int index;

  public ArrayPart(Value array, int index) {
    super(index == LENGTH ? Ty.of(int.class) : array.type.element(), array);
    this.index = index;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    Object array = run.get(parts.get(0));
    return index == LENGTH ? (Object) Array.getLength(array) : Array.get(array, index);
  }

  @Override
  protected Object write(Script script) {
    Object target = script.target(parts.get(0));
    return index == LENGTH
        ? Json.object("kind", "field", "target", target, "name", "length")
        : Json.object("kind", "index", "target", target, "index", index);
  }

  @Override
  protected String label() {
    return "at" + index;
  }

  @Override
  public Value with(List<Value> others) {
    return new ArrayPart(others.get(0), index);
  }
}
