package burnish.values;

import burnish.shared.Json;

/** The null of a type. */
public final class NullValue extends Value {
  public NullValue(Ty type) {
    super(type);
  }

  @Override
  protected Object make(Run run) {
    return null;
  }

  @Override
  protected Object write(Script script) {
    return Json.object("kind", "null");
  }

  @Override
  protected String label() {
    return "null";
  }

  @Override
  public boolean isConstant() {
    return true;
  }

  /** A real value says more. */
  @Override
  public int weight() {
    return 14;
  }
}
