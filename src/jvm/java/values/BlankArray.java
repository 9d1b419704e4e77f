package burnish.values;

import burnish.shared.Json;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Such as `new byte[16]`. */
public final class BlankArray extends Value {
  private static final int LONGEST = 20_000;
  private final int length;

  public BlankArray(Ty type, int length) {
    super(type);
    this.length = Math.max(0, Math.min(length, LONGEST));
  }

  @Override
  protected Object make(Run run) throws ClassNotFoundException {
    return Array.newInstance(run.realm.type(type.raw.getComponentType()), length);
  }

  @Override
  protected Object write(Script script) {
    return Json.object(
        "kind", "blank_array", "type", Ty.of(type.raw.getComponentType()), "length", length);
  }

  @Override
  protected String label() {
    return type + "*" + length;
  }

  @Override
  public Value vary(Chooser chooser) {
    int[] lengths = {length - 1, length + 1, length / 2, length * 2, length + 8};
    return new BlankArray(type, lengths[chooser.random().nextInt(lengths.length)]);
  }

  @Override
  public List<Value> simpler() {
    return IntStream.of(4, 8, 16, 64, length / 2)
        .filter(it -> it < length)
        .mapToObj(it -> new BlankArray(type, it))
        .collect(Collectors.toList());
  }

  @Override
  public int weight() {
    return 3 + length / 32;
  }
}
