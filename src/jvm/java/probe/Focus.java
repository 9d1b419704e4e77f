package burnish.probe;

import java.util.ArrayList;
import java.util.List;

/** The classes whose goals and mutants are traced. */
public final class Focus {
  /** Each top-level class, and after it those in it. */
  public final List<ClassFacts> classes = new ArrayList<>();

  public final List<Goal> goals = new ArrayList<>();
  public final List<Mutant> mutants = new ArrayList<>();

  Focus() {}

  /** The one trace that all runs share. */
  public Trace trace() {
    return new Trace(0, 0);
  }

  /**
   * The methods and constructors of these classes that a test in their package can call and that
   * may reach {@code method}, the nearest first. It is itself the first, if a test can call it.
   */
  public List<MethodFacts> entries(MethodFacts method) {
    return new ArrayList<>();
  }

  /** The literals of {@code method} and of what it calls in the project, the nearest first. */
  public Constants constantsFrom(MethodFacts method) {
    return new Constants();
  }

  /** The literals of the existing test classes that mention one of these classes. */
  public Constants testConstants() {
    return new Constants();
  }
}
