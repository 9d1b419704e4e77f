package burnish.explore;

import burnish.probe.Trace;
import burnish.values.Check;
import burnish.values.Plan;
import burnish.values.Run;
import burnish.values.Ty;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A plan with what it does, the checks that could be made of it, and the mutants that they kill.
 */
final class Trial {
  final Plan plan;
  final Entry entry;

  /** The type that the act throws, or null. */
  Ty thrown;

  boolean isAccident;
  BitSet goals;

  /** The mutants that would have changed something on its way. */
  final BitSet reached = new BitSet();

  long steps;

  /** Whether it read the clock, a random number or the like. */
  boolean varies;

  /** In the order in which they are made. */
  List<Check> checks = new ArrayList<>();

  final BitSet kills = new BitSet();

  /** The checks that some kill needs. */
  final Set<Check> killers = new HashSet<>();

  /** The static settings that the test must put back. */
  List<Switch> restores;

  /** Only a ready-made case has one. */
  String name;

  boolean isMain;

  Trial(Plan plan, Entry entry) {
    this.plan = plan;
    this.entry = entry;
  }

  void note(Trace trace) {
    goals = Prospect.reached(trace);
    IntStream.range(0, trace.reachedMutantCount()).map(trace::reachedMutant).forEach(reached::set);
  }

  boolean canFail() {
    return thrown != null || !checks.isEmpty();
  }

  /** Whether a run ended as a test of this would expect. */
  boolean endsLike(Run run) {
    if (thrown == null || run.thrown == null || !run.reachedAct()) {
      return thrown == null && run.thrown == null;
    }
    for (Class<?> type = run.thrown.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals(thrown.raw.getName())) {
        return true;
      }
    }
    return false;
  }
}
