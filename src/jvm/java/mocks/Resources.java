package burnish.mocks;

import burnish.shared.Json;
import burnish.values.Run;
import burnish.values.Script;
import burnish.values.Ty;
import burnish.values.Value;
import java.util.List;

/** The step that stubs the directory's mocks. Its parts are those that the plan's code calls. */
final class Resources extends Value {
  Resources(List<Value> mocks) {
    super(Ty.of(void.class), mocks);
  }

  @Override
  protected Object make(Run run) throws Throwable {
    run.notes.put(Resources.class, this);
    for (Value mock : parts) {
      run.get(mock);
    }
    return null;
  }

  /** Nothing uses the step, so only its stubs are written. */
  @Override
  protected Object write(Script script) {
    parts.forEach(script::named);
    return Json.object("kind", "variable");
  }

  @Override
  protected String label() {
    return "resources";
  }

  @Override
  public Value with(List<Value> others) {
    return new Resources(others);
  }

  @Override
  public int weight() {
    return 0;
  }
}
