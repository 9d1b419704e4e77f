package burnish.values;

import burnish.shared.Json;

/** A primitive or a string. */
public final class Literal extends Value {
  public final Object value;

  public Literal(Object value) {
    super(Ty.of(value.getClass()).unboxed());
    this.value = value instanceof String ? ((String) value).intern() : value;
  }

  /** Whether a literal can stand for the object. */
  public static boolean fits(Object value) {
    if (value instanceof String) {
      return ((String) value).codePoints().noneMatch(it -> it >= 0xd800 && it <= 0xdfff);
    }
    return value != null && Ty.of(value.getClass()).unboxed().raw.isPrimitive();
  }

  @Override
  protected Object make(Run run) {
    return value;
  }

  @Override
  protected Object write(Script script) {
    Object shown = value instanceof Character ? (Object) (int) (Character) value : value;
    return Json.object("kind", "literal", "type", type, "value", shown.toString());
  }

  @Override
  protected String label() {
    return value instanceof String ? "\"" + value + "\"" : type.toString().charAt(0) + ":" + value;
  }

  @Override
  public boolean isConstant() {
    return true;
  }

  @Override
  public int weight() {
    if (value instanceof Boolean) {
      return 1;
    }
    String text = value.toString();
    return 1 + text.length() / 4 + (int) text.chars().filter(it -> it < ' ' || it > '~').count();
  }
}
