package burnish.values;

import burnish.shared.Json;
import java.util.List;

/** Its part as another type. */
public final class Cast extends Value {
  public Cast(Ty type, Value value) {
    super(type, value);
  }

  static Object json(Ty type, Object value) {
    return Json.object("kind", "cast", "type", type, "value", value);
  }

  @Override
  protected Object make(Run run) throws Throwable {
    return run.realm.type(type.boxed().raw).cast(run.get(parts.get(0)));
  }

  @Override
  protected Object write(Script script) {
    return json(type, script.of(parts.get(0)));
  }

  @Override
  protected String label() {
    return "(" + type + ")";
  }

  @Override
  public Value with(List<Value> others) {
    return new Cast(type, others.get(0));
  }
}
