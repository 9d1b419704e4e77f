package burnish.values;

import java.util.Collections;
import java.util.List;

/** A test that is written rather than searched for. It is kept as it is, if its checks hold. */
public final class ReadyCase {
  /** What it shows, as a method's name. */
  public final String name;

  public final Plan plan;

  /** If there are none, the explorer chooses some. */
  public final List<Check> checks;

  /** Each is checked as well, against what it is observed to be. */
  public final List<Value> views;

  public ReadyCase(String name, Plan plan, List<Check> checks) {
    this(name, plan, checks, Collections.emptyList());
  }

  private ReadyCase(String name, Plan plan, List<Check> checks, List<Value> views) {
    this.name = name;
    this.plan = plan;
    this.checks = checks;
    this.views = views;
  }

  public static ReadyCase showing(String name, Plan plan, List<Value> views) {
    return new ReadyCase(name, plan, Collections.emptyList(), views);
  }

  public ReadyCase named(String other) {
    return new ReadyCase(other, plan, checks, views);
  }
}
