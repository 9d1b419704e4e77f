package burnish.values;

import java.util.List;

/** An assertion with its expected value, which can be tried on any run of its plan. */
public abstract class Check {
  /** How much a test needs it. */
  public enum Rank {
    /** The outcome of the call: always written. */
    PRIMARY,
    /** Shows what the call did: written while there is room. */
    EFFECT,
    /** Written only if it kills a mutant. */
    DETAIL
  }

  public final Rank rank;

  /** Every value that `write` asks the script for. */
  public final List<Value> uses;

  protected Check(Rank rank, List<Value> uses) {
    this.rank = rank;
    this.uses = uses;
  }

  /** To throw is to fail. */
  public abstract boolean holds(Run run) throws Throwable;

  /** Its JSON. */
  public abstract Object write(Script script);
}
