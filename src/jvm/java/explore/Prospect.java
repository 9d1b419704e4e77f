package burnish.explore;

import burnish.probe.Trace;
import burnish.values.Plan;
import burnish.values.Pool;
import burnish.values.Scope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A plan worth keeping, with what its run did. */
final class Prospect {
  private static final int ACCIDENT = 2000;

  final Plan plan;
  final Entry entry;
  final BitSet goals;

  /** Those of them that its preparing reached, if that is known. */
  final BitSet early;

  final boolean threw;
  final boolean isAccident;

  /** How little a reader would like it. */
  final int cost;

  /** How well it shows what its entry is for, if it is that entry's main path. */
  int merit;

  private final List<Object> operands;
  private Pool compared;

  /** From the trace of its run, which has just ended. */
  Prospect(Plan plan, Entry entry, Trace trace, BitSet early, boolean threw, boolean isAccident) {
    this.plan = plan;
    this.early = early;
    this.entry = entry;
    this.threw = threw;
    this.isAccident = isAccident;
    goals = reached(trace);
    cost = cost(plan, entry, threw, isAccident);
    operands = new ArrayList<>(trace.operands());
  }

  static int cost(Plan plan, Entry entry, boolean threw, boolean isAccident) {

    int shunned =
        (threw ? 40 : 0)
            + (isAccident ? ACCIDENT : 0)
            + (Scope.isInternal(entry.signature.member) ? 20 : 0);
    return plan.weight() + shunned + 100 * entry.letdowns;
  }

  static BitSet reached(Trace trace) {
    BitSet reached = new BitSet();
    for (int i = 0; i < trace.touchedCount(); i++) {
      reached.set(trace.touched(i), trace.distance(trace.touched(i)) == 0);
    }
    return reached;
  }

  Pool compared() {
    if (compared == null) {
      compared = new Pool();
      operands.forEach(compared::add);
    }
    return compared;
  }
}
