package burnish.values;

import burnish.shared.Json;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A static field, such as an enum's constant, or a field of its one part. */
public final class FieldRead extends Value {
  private static final ClassValue<Map<Type, Field>> FIRSTS =
      new ClassValue<Map<Type, Field>>() {
        @Override
        protected Map<Type, Field> computeValue(Class<?> owner) {
          Map<Type, Field> firsts = new HashMap<>();
          int constant = Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL;
          for (Field field : owner.getDeclaredFields()) {
            boolean isChoice =
                !field.isEnumConstant() && !field.isAnnotationPresent(Deprecated.class);
            if (isChoice && (field.getModifiers() & constant) == constant && !Scope.isJdk(owner)) {
              firsts.putIfAbsent(field.getGenericType(), field);
            }
          }
          return firsts;
        }
      };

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
        ? Json.object(
            "kind", "static_field", "owner", Ty.of(field.getDeclaringClass()), "name", name)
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

  /** The first constant of its kind in a class is most often the usual one. */
  @Override
  public List<Value> simpler() {
    return weight() == 1 || !isConstant()
        ? Collections.emptyList()
        : Arrays.asList(constant(first()));
  }

  private Field first() {
    return FIRSTS.get(field.getDeclaringClass()).getOrDefault(field.getGenericType(), field);
  }

  @Override
  public int weight() {
    return isConstant() && first().equals(field) ? 1 : 2;
  }
}
