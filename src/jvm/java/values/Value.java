package burnish.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * An expression in a test, which never changes. Identity matters: one `Value` in two places is one
 * object in a run, and one variable in the test.
 */
public abstract class Value {
  /** Its static type, which the test can name. */
  public final Ty type;

  public final List<Value> parts;

  protected Value(Ty type, List<Value> parts) {
    this.type = type;
    this.parts = parts;
  }

  protected Value(Ty type, Value... parts) {
    this(type, Arrays.asList(parts));
  }

  /** Gets its parts through `run.get`, and throws what the code throws. */
  protected abstract Object make(Run run) throws Throwable;

  /** Its JSON expression. It gets those of its parts through `script.of`. */
  protected abstract Object write(Script script);

  /** What sets it apart from other values with the same parts. */
  protected abstract String label();

  /** The same with other parts. */
  public Value with(List<Value> others) {
    return this;
  }

  /** What else may stand for this part. Null if the search may only change things inside it. */
  public Ty slot(int part) {
    return null;
  }

  /** The name of the parameter or property that this part is for, or null. */
  public String hint(int part) {
    return null;
  }

  /** A small random change to this value itself, rather than to a part. Null if it has none. */
  public Value vary(Chooser chooser) {
    return null;
  }

  /** Plainer values to try in its place, the plainest first. */
  public List<Value> simpler() {
    return Collections.emptyList();
  }

  /** Whether it may be written again wherever it is used. */
  public boolean isConstant() {
    return false;
  }

  /** Whether it needs a variable even if it is used once. */
  protected boolean needsName() {
    return false;
  }

  /** Adds the statements that follow its variable's declaration. */
  protected void writeAfter(Script script) {}

  /** How much it gives a reader to take in, its parts aside. */
  public int weight() {
    return 4;
  }

  public final Value withPart(int index, Value part) {
    List<Value> others = new ArrayList<>(parts);
    others.set(index, part);
    return with(others);
  }

  public final Value withoutPart(int index) {
    List<Value> others = new ArrayList<>(parts);
    others.remove(index);
    return with(others);
  }

  @Override
  public final String toString() {
    return parts.isEmpty() ? label() : label() + parts;
  }
}
