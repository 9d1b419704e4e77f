package burnish.values;

import java.util.Random;

/** Makes random values for one quest. */
public interface Chooser {
  Scope scope();

  Random random();

  /** A value of the type, for the parameter or property `hint`. A `NullValue` if it finds none. */
  Value any(Ty type, String hint);

  /** The same, but ordinary and readable, and never null or empty if that can be helped. */
  Value plain(Ty type, String hint);

  /** A call with arguments of its choice. `receiver` is null where the member takes none. */
  Call call(Signature signature, Value receiver);

  /** A call or an assignment that may change the object, or null if there is none. */
  Value step(Value object);

  /** Whether it can make one with no extension's help. */
  boolean canBuild(Ty type);

  /** How many values are being made around the one that is asked for now. */
  int depth();
}
