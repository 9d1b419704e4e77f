package burnish.mocks;

import burnish.shared.Json;
import burnish.values.Check;
import burnish.values.Run;
import burnish.values.Script;
import burnish.values.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Checks how often a mock got a call. */
final class Verification extends Check {
  private final Value mock;

  /** Null for the check that it got none at all. */
  private final Matchers call;

  private final int times;

  Verification(Rank rank, Value mock, Matchers call, int times) {
    super(rank, uses(mock, call));
    this.mock = mock;
    this.call = call;
    this.times = times;
  }

  static List<Value> uses(Value mock, Matchers call) {
    List<Value> uses = new ArrayList<>(call == null ? Collections.emptyList() : call.objects());
    uses.add(mock);
    return uses;
  }

  @Override
  public boolean holds(Run run) throws Throwable {
    Puppet puppet = Puppet.of(mock, run);
    return (call == null ? puppet.visits : puppet.matching(call)).size() == times;
  }

  @Override
  public Object write(Script script) {
    return call == null
        ? Json.object("kind", "no_interactions", "mock", script.named(mock))
        : Json.object("kind", "verify", "call", call.write(mock, script, -1, null), "times", times);
  }

  @Override
  public String toString() {
    return "verify " + mock.type + " " + times + " " + call;
  }
}
