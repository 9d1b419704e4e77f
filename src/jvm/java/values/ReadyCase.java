package burnish.values;

import java.util.List;

/** A test that is written rather than searched for. It is kept as it is, if its checks hold. */
public final class ReadyCase {
  /** What it shows, as a method's name. */
  public final String name;

  public final Plan plan;
  /** If there are none, the explorer chooses some. */
  public final List<Check> checks;

  public ReadyCase(String name, Plan plan, List<Check> checks) {
    this.name = name;
    this.plan = plan;
    this.checks = checks;
  }
}
