package burnish.values;

import burnish.shared.Json;

/** Such as `String.class`. */
public final class ClassLiteral extends Value {
  private final Class<?> named;

  public ClassLiteral(Class<?> named) {
    super(Ty.of(Class.class, Ty.of(named).boxed()));
    this.named = named;
  }

  @Override
  protected Object make(Run run) throws ClassNotFoundException {
    return run.realm.type(named);
  }

  @Override
  protected Object write(Script script) {
    return Json.object("kind", "class", "type", Ty.of(named));
  }

  @Override
  protected String label() {
    return named.getName() + ".class";
  }

  @Override
  public boolean isConstant() {
    return true;
  }
}
