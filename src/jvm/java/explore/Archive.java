package burnish.explore;

import burnish.probe.Goal;
import burnish.probe.MethodFacts;
import burnish.probe.Mutant;
import burnish.probe.Trace;
import burnish.values.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** For each goal and mutant, the plans that came nearest. */
final class Archive {
  private static final int MOST_NEAR = 4;
  private static final int MOST_WITNESSES = 6;
  private static final int COST_OF_DETOUR = 15;

  /** What is known of one goal or mutant. */
  static final class Lead {
    final MethodFacts method;

    /** For a goal, those at `distance`. For a mutant, some that reach it. */
    final List<Prospect> near = new ArrayList<>();

    double distance = Trace.FAR;

    /** The cheapest that reaches it. */
    Prospect best;

    int cost = Integer.MAX_VALUE;

    /** How often it was pursued since it last came nearer. */
    int attempts;

    /** How many plans were tried against the mutant. */
    int hunts;

    Lead(MethodFacts method) {
      this.method = method;
    }

    boolean isReached() {
      return best != null && !best.isAccident;
    }
  }

  final List<Lead> goals = new ArrayList<>();
  final List<Lead> mutants = new ArrayList<>();

  /** The goals that no test reaches yet, and the mutants that none kills. */
  final BitSet openGoals = new BitSet();

  final BitSet openMutants = new BitSet();

  /** Those goals that coverage counts. */
  final BitSet counted = new BitSet();

  /** Each plan that was the first to reach something. */
  final List<Prospect> corpus = new ArrayList<>();

  /** Those that gave no test, and may do as the start of one. */
  final Deque<Prospect> discarded = new ArrayDeque<>();

  private final Setting setting;
  private final Entries entries;
  private final Trace trace;

  Archive(Setting setting, Entries entries) {
    this.setting = setting;
    this.entries = entries;
    this.trace = setting.trace;
    for (Goal goal : setting.focus.goals) {
      goals.add(new Lead(goal.method));
      openGoals.set(goal.id, setting.quest.wants(goal));
      counted.set(goal.id, setting.quest.wants(goal) && goal.kind != Goal.Kind.BOUNDARY);
    }
    for (Mutant mutant : setting.focus.mutants) {
      mutants.add(new Lead(mutant.method));
      openMutants.set(mutant.id, setting.quest.wants(mutant));
    }
  }

  /** Takes the sound run that has just ended. Tells whether it came nearer to anything. */
  boolean offer(Plan plan, Entry entry, Throwable thrown, BitSet early) {
    boolean isAccident = Throws.isAccident(setting, thrown);
    int cost = Prospect.cost(plan, entry, thrown != null, isAccident);
    Prospect[] made = {null};
    Supplier<Prospect> prospect =
        () ->
            made[0] =
                made[0] != null
                    ? made[0]
                    : new Prospect(plan, entry, trace, early, thrown != null, isAccident);
    boolean drifts = setting.dice.chance(12) && !isAccident;
    boolean isNearer = false;
    boolean isFirst = false;
    int shown = 0;
    for (int i = 0; i < trace.touchedCount(); i++) {
      Lead lead = goals.get(trace.touched(i));
      double distance = trace.distance(trace.touched(i));
      if (distance == 0) {
        isFirst |= reach(lead, early.get(trace.touched(i)) ? null : entry, cost, prospect);
        boolean isLine = setting.focus.goals.get(trace.touched(i)).kind == Goal.Kind.LINE;
        shown += isLine && lead.method == entry.facts ? 1 : 0;
      } else if (!lead.isReached()) {
        isNearer |= approach(lead, distance, drifts ? cost : Integer.MAX_VALUE, prospect);
      }
    }
    for (int i = 0; i < trace.reachedMutantCount() && !isAccident; i++) {
      Lead lead = mutants.get(trace.reachedMutant(i));
      isFirst |= reach(lead, entry, cost, prospect);
      if (drifts && openMutants.get(trace.reachedMutant(i)) && cost < 2 * lead.cost + 40) {
        keep(lead.near, MOST_WITNESSES, prospect.get());
      }
    }
    int merit = 12 * shown + Math.min(trace.reachedMutantCount(), 20) - cost / 2;
    if (thrown == null
        && shown > 0
        && (entry.main == null || merit > entry.main.merit)
        && plan.steps.stream().noneMatch(setting.switches::isSetter)) {
      entry.main = prospect.get();
      entry.main.merit = merit;
    }
    if (isFirst) {
      corpus.add(prospect.get());
    }
    return isFirst || isNearer;
  }

  /** `entry` is null where only the preparing got there. */
  private boolean reach(Lead lead, Entry entry, int cost, Supplier<Prospect> prospect) {
    if (cost >= lead.cost) {
      return false;
    }
    int total =
        cost
            + COST_OF_DETOUR
                * (entry == null ? Entries.UNRELATED : entries.detour(entry, lead.method));
    if (total >= lead.cost) {
      return false;
    }
    boolean isFirst = lead.best == null || lead.best.isAccident && !prospect.get().isAccident;
    lead.best = prospect.get();
    lead.cost = total;
    return isFirst;
  }

  private boolean approach(Lead lead, double distance, int cost, Supplier<Prospect> prospect) {
    if (distance < lead.distance) {
      // Some that were further off stay, in case this one is a dead end.
      lead.near.subList(Math.min(lead.near.size(), MOST_NEAR - 1), lead.near.size()).clear();
      lead.near.add(0, prospect.get());
      lead.distance = distance;
      lead.attempts /= 2;
      return true;
    }
    if (distance == lead.distance && cost < lead.near.get(0).cost + 30) {
      keep(lead.near, MOST_NEAR, prospect.get());
    }
    return false;
  }

  private void keep(List<Prospect> kept, int most, Prospect prospect) {
    if (kept.size() < most) {
      kept.add(prospect);
    } else {
      kept.set(setting.dice.below(most), prospect);
    }
  }

  /** Whether the run that has just ended reached a goal that nothing else has. */
  boolean isNews() {
    return IntStream.range(0, trace.touchedCount())
        .map(trace::touched)
        .anyMatch(goal -> goals.get(goal).best == null && trace.distance(goal) == 0);
  }

  /** Makes room for other plans, since this one gave no test. */
  void discard(Prospect prospect) {
    prospect.entry.letdowns = Math.min(prospect.entry.letdowns + 1, 3);
    discarded.add(prospect);
    for (Lead lead : goals) {
      if (lead.best == prospect) {
        lead.best = null;
        lead.cost = Integer.MAX_VALUE;
      }
    }
  }

  boolean isOpenIn(MethodFacts method) {
    return openGoals.stream()
        .anyMatch(goal -> counted.get(goal) && goals.get(goal).method == method);
  }
}
