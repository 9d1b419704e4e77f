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

/** Turns the archive's best plans into few tests: each method's main path, and then what is left. */
final class Covering {
  private final Subject subject;
  private final Entries entries;
  private final Archive archive;
  private final Suite suite;
  private final Set<Candidate> tried = new HashSet<>();
  private Deque<ReadyCase> ready;

  Covering(Subject subject, Entries entries, Archive archive, Suite suite) {
    this.subject = subject;
    this.entries = entries;
    this.archive = archive;
    this.suite = suite;
  }

  void adoptReadyCases() {
    if (ready == null) {
      ready = new ArrayDeque<>();
      subject.extensions.forEach(extension -> ready.addAll(extension.cases(subject.values)));
    }
    while (!ready.isEmpty() && subject.quest.spent() < 1) {
      suite.adopt(ready.poll());
    }
  }

  /** Minimising ends when that share of the time is spent, but covering goes on a little longer. */
  void run(double until) {
    List<Candidate> mains = new ArrayList<>();
    entries.all.stream().filter(it -> it.main != null).forEach(it -> mains.add(it.main));
    // Callees come first, so that each gets a test of its own.
    mains.sort(Comparator.comparingInt(it -> it.goals.cardinality()));
    int waiting = mains.size() + leaders().size() / 2;
    for (Candidate main : mains) {
      BitSet own = gain(main);
      if (own.stream().anyMatch(goal -> archive.goals.get(goal).method == main.entry.facts) && isEarly()) {
        Trial trial = adopt(main, own, until, waiting);
        if (trial != null) {
          trial.isMain = true;
        }
      }
      waiting--;
    }
    for (List<Candidate> left = leaders(); !left.isEmpty() && isEarly(); left = leaders()) {
      Map<Candidate, Double> worth = new HashMap<>();
      left.forEach(it -> worth.put(it, gain(it).cardinality() / (40.0 + it.cost)));
      Candidate best = Collections.max(left, Comparator.comparing(worth::get));
      adopt(best, gain(best), until, left.size() / 2);
    }
  }

  private boolean isEarly() {
    return subject.quest.spent() < 1.05;
  }

  private Trial adopt(Candidate candidate, BitSet goals, double until, int waiting) {
    if (!tried.add(candidate)) {
      return null;
    }
    double now = subject.quest.spent();
    Trial trial = suite.adopt(candidate.plan, goals, now + (until - now) * Math.min(1, 3.0 / (1 + waiting)));
    if (trial == null) {
      archive.discard(candidate);
    }
    return trial;
  }

  /** The best plan for each open goal. An accident will do only for a line. */
  private List<Candidate> leaders() {
    return archive.openGoals.stream()
        .filter(goal -> isFor(goal, archive.goals.get(goal).best))
        .mapToObj(goal -> archive.goals.get(goal).best)
        .filter(it -> !tried.contains(it))
        .distinct()
        .collect(Collectors.toList());
  }

  private boolean isFor(int goal, Candidate candidate) {
    boolean isLine = subject.focus.goals.get(goal).kind == Goal.Kind.LINE;
    return candidate != null && archive.counted.get(goal) && (isLine || !candidate.isAccident);
  }

  /** The open goals that it reaches about as directly as any plan does. */
  private BitSet gain(Candidate candidate) {
    BitSet gain = new BitSet();
    candidate.goals.stream()
        .filter(goal -> archive.openGoals.get(goal) && isFor(goal, candidate))
        .filter(goal -> {
          Archive.Lead lead = archive.goals.get(goal);
          return lead.best == null || entries.detour(candidate.entry, lead.method) <= 2 + entries.detour(lead.best.entry, lead.method);
        })
        .forEach(gain::set);
    return gain;
  }
}
