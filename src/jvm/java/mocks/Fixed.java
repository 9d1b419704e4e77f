package burnish.mocks;

import burnish.values.Run;
import burnish.values.Script;
import burnish.values.Value;

/** An expression whose parts the search leaves alone. */
final class Fixed extends Value {
  private final Value whole;

  Fixed(Value whole) {
    super(whole.type);
    this.whole = whole;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    return run.get(whole);
  }

  @Override
  protected Object write(Script script) {
    return script.of(whole);
  }

  @Override
  protected String label() {
    return whole.toString();
  }
}
