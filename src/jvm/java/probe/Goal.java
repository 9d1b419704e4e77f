package burnish.probe;

/** Something in a focused class that a run can reach. */
public final class Goal {
  public enum Kind {
    LINE,
    /** One way out of a jump or a switch. */
    BRANCH,
    /** Equal operands at a comparison of order. Coverage doesn't count it. */
    BOUNDARY
  }

  /** Its index in {@link Focus#goals}. */
  public final int id;

  public final MethodFacts method;
  public final int line;
  public final Kind kind;

  Goal(int id, MethodFacts method, int line, Kind kind) {
    this.id = id;
    this.method = method;
    this.line = line;
    this.kind = kind;
  }

  @Override
  public String toString() {
    return kind + " " + id + " at " + method.name + ":" + line;
  }
}
