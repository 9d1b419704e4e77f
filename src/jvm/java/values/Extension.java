package burnish.values;

import java.util.Collections;
import java.util.List;

/** Adds to what the explorer can make and observe. One instance serves one quest. */
public interface Extension {
  /** Asked before the explorer makes any object. Null leaves it to the others. */
  default Value value(Ty type, String hint, Chooser chooser) {
    return null;
  }

  /** The same for the receiver of the call under test. */
  default Value receiver(Ty type, Chooser chooser) {
    return null;
  }

  /** The steps with which each new plan starts. */
  default List<Value> firstSteps() {
    return Collections.emptyList();
  }

  /** Told before every run, also a replay. */
  default void opening(Run run) {}

  /** Told after every run and its checks. */
  default void closing(Run run) {}

  /** Told of each run of the search as it ends, so that it may revise the plan. */
  default void ran(Run run) {}

  /** Plans that may be better to write than this replay's, the best first. */
  default List<Plan> settled(Run run, Observer observer) {
    return Collections.emptyList();
  }

  /** Checks that hold in this finished replay. `observer` gives those on any one value. */
  default List<Check> observe(Run run, Observer observer) {
    return Collections.emptyList();
  }

  /** They come first, and what they reach or kill is no goal of the search. */
  default List<ReadyCase> cases(Chooser chooser) {
    return Collections.emptyList();
  }

  /** The fixture's JSON, or null. Asked last, and only if a case uses it. */
  default Object fixture() {
    return null;
  }

  /** Looks into values. */
  interface Observer {
    /** Checks on it, by value or through its getters, the most telling first. */
    List<Check> describe(Value value, Check.Rank rank);

    /** A value that equals the object: one of the plan, or a constant. Null if there is none. */
    Value express(Object object, Ty type);
  }
}
