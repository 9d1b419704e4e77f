package burnish.explore;

import burnish.probe.Goal;
import burnish.values.ReadyCase;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Turns the archive's best plans into few tests: each method's main path, and then what is left.
 */
final class Covering {
  private final Setting setting;
  private final Entries entries;
  private final Archive archive;
  private final Suite suite;
  private final Set<Prospect> tried = new HashSet<>();
  private Deque<ReadyCase> ready;

  Covering(Setting setting, Entries entries, Archive archive, Suite suite) {
    this.setting = setting;
    this.entries = entries;
    this.archive = archive;
    this.suite = suite;
  }

  void adoptReadyCases() {
    if (ready == null) {
      ready = new ArrayDeque<>();
      setting.extensions.forEach(extension -> ready.addAll(extension.cases(setting.values)));
    }
    while (!ready.isEmpty() && setting.quest.spent() < 1) {
      suite.adopt(ready.poll());
    }
  }

  /** Minimising ends when that share of the time is spent, but covering goes on a little longer. */
  void run(double until) {
    List<Prospect> mains = new ArrayList<>();
    entries.all.stream().filter(it -> it.main != null).forEach(it -> mains.add(it.main));
    // Callees come first, so that each gets a test of its own.
    mains.sort(Comparator.comparingInt(it -> it.goals.cardinality()));
    int waiting = mains.size() + leaders().size() / 2;
    for (Prospect main : mains) {
      BitSet own = gain(main);
      if (own.stream().anyMatch(goal -> archive.goals.get(goal).method == main.entry.facts)
          && isEarly()) {
        Trial trial = adopt(main, own, until, waiting);
        if (trial != null) {
          trial.isMain = true;
        }
      }
      waiting--;
    }
    for (List<Prospect> left = leaders(); !left.isEmpty() && isEarly(); left = leaders()) {
      Map<Prospect, Double> worth = new HashMap<>();
      left.forEach(it -> worth.put(it, gain(it).cardinality() / (40.0 + it.cost)));
      Prospect best = Collections.max(left, Comparator.comparing(worth::get));
      adopt(best, gain(best), until, left.size() / 2);
    }
  }

  private boolean isEarly() {
    return setting.quest.spent() < 1.05;
  }

  private Trial adopt(Prospect prospect, BitSet goals, double until, int waiting) {
    if (!tried.add(prospect)) {
      return null;
    }
    double now = setting.quest.spent();
    Trial trial =
        suite.adopt(prospect.plan, goals, now + (until - now) * Math.min(1, 3.0 / (1 + waiting)));
    if (trial == null) {
      archive.discard(prospect);
    }
    return trial;
  }

  /** The best plan for each open goal. An accident will do only for a line. */
  private List<Prospect> leaders() {
    return archive.openGoals.stream()
        .filter(goal -> isFor(goal, archive.goals.get(goal).best))
        .mapToObj(goal -> archive.goals.get(goal).best)
        .filter(it -> !tried.contains(it))
        .distinct()
        .collect(Collectors.toList());
  }

  private boolean isFor(int goal, Prospect prospect) {
    boolean isLine = setting.focus.goals.get(goal).kind == Goal.Kind.LINE;
    return prospect != null && archive.counted.get(goal) && (isLine || !prospect.isAccident);
  }

  private int detour(Prospect prospect, int goal) {
    return prospect.early.get(goal)
        ? Entries.UNRELATED
        : entries.detour(prospect.entry, archive.goals.get(goal).method);
  }

  /** The open goals that it reaches about as directly as any plan does. */
  private BitSet gain(Prospect prospect) {
    BitSet gain = new BitSet();
    prospect.goals.stream()
        .filter(goal -> archive.openGoals.get(goal) && isFor(goal, prospect))
        .filter(
            goal -> {
              Archive.Lead lead = archive.goals.get(goal);
              return lead.best == null || detour(prospect, goal) <= 2 + detour(lead.best, goal);
            })
        .forEach(gain::set);
    return gain;
  }
}
