package burnish.values;

import burnish.shared.Json;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;

/** A static field, such as an enum's constant, or a field of its one part. */
public final class FieldRead extends Value {
  public final Field field;

  public FieldRead(Field field, Ty type, Value... target) {
    super(type, target);
    this.field = field;
  }

  public static FieldRead constant(Field field) {
    return new FieldRead(field, Ty.of(field.getGenericType(), Collections.emptyMap()));
  }

  @Override
  protected Object make(Run run) throws Throwable {
    return run.realm.field(field).get(parts.isEmpty() ? null : run.get(parts.get(0)));
  }

  @Override
  protected Object write(Script script) {
    String name = field.getName();
    return parts.isEmpty()
        ? Json.object("kind", "static_field", "owner", Ty.of(field.getDeclaringClass()), "name", name)
        : Json.object("kind", "field", "target", script.target(parts.get(0)), "name", name);
  }

  @Override
  protected String label() {
    return field.getDeclaringClass().getSimpleName() + "." + field.getName();
  }

  @Override
  public Value with(List<Value> others) {
    return new FieldRead(field, type, others.toArray(new Value[0]));
  }

  @Override
  public boolean isConstant() {
    return parts.isEmpty();
  }

  @Override
  public int weight() {
    return 2;
  }
}
