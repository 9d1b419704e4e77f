package burnish.probe;

/** Ends a run. Code may catch or wrap it, so only {@link Trace#stop} tells for sure. */
public final class Abort extends Error {
  private static final long serialVersionUID = 1;

  public enum Cause {
    /** Too many turns of loops, or too many calls. */
    STEPS,
    /** Too large an array or capacity. */
    SIZE,
    /** It was about to do what no test may. */
    FORBIDDEN
  }

  public final Cause why;

  Abort(Cause why, String message) {
    super(message, null, false, false);
    this.why = why;
  }
}
