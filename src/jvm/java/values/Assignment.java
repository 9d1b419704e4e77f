package burnish.values;

import burnish.shared.Json;
import java.lang.reflect.Field;
import java.util.List;

/** A statement that sets a field which the test can see. */
public final class Assignment extends Value {
  private final Field field;
  private final Ty slot;

  public Assignment(Field field, Ty slot, Value target, Value value) {
    super(Ty.of(void.class), target, value);
    this.field = field;
    this.slot = slot;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    run.realm.field(field).set(run.get(parts.get(0)), run.get(parts.get(1)));
    return null;
  }

  @Override
  protected Object write(Script script) {
    Object target = new FieldRead(field, slot, parts.get(0)).write(script);
    return Json.object("kind", "assign", "target", target, "value", script.of(parts.get(1)));
  }

  @Override
  protected String label() {
    return field.getName() + "=";
  }

  @Override
  public Value with(List<Value> others) {
    return new Assignment(field, slot, others.get(0), others.get(1));
  }

  @Override
  public Ty slot(int part) {
    return part == 1 ? slot : null;
  }

  @Override
  public int weight() {
    return Scope.isInternal(field) ? 24 : 4;
  }

  @Override
  public String hint(int part) {
    return part == 1 ? field.getName() : null;
  }
}
