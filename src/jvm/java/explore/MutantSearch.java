package burnish.explore;

import burnish.values.Dice;
import burnish.values.Plan;
import burnish.values.Run;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Varies the plans that reach a living mutant, until something that a test can check differs. */
final class MutantSearch {
  /** Many that survive this long change nothing at all. */
  private static final int ATTEMPTS_IN_A_ROUND = 120;

  private static final int MOST_BYSTANDERS = 6;

  private final Setting setting;
  private final CoverageSearch search;
  private final Archive archive;
  private final Breeder breeder;
  private final Examiner examiner;
  private final Suite suite;
  private final Dice dice;

  MutantSearch(
      Setting setting,
      CoverageSearch search,
      Archive archive,
      Breeder breeder,
      Examiner examiner,
      Suite suite) {
    this.setting = setting;
    this.search = search;
    this.archive = archive;
    this.breeder = breeder;
    this.examiner = examiner;
    this.suite = suite;
    this.dice = setting.dice;
  }

  void run(double until) {
    for (int attempt = 0; attempt < ATTEMPTS_IN_A_ROUND; attempt++) {
      int[] living =
          archive.openMutants.stream().filter(it -> archive.mutants.get(it).best != null).toArray();
      for (int mutant : living) {
        if (setting.quest.spent() > until) {
          return;
        }
        if (archive.openMutants.get(mutant)) {
          pursue(mutant, until, living.length);
        }
      }
    }
  }

  private void pursue(int mutant, double until, int living) {
    Archive.Lead lead = archive.mutants.get(mutant);
    Prospect parent = lead.near.isEmpty() || dice.chance(30) ? lead.best : dice.pick(lead.near);
    int turn = lead.hunts++;
    Plan plan =
        turn == 0
            ? lead.best.plan
            : turn <= lead.near.size() ? lead.near.get(turn - 1).plan : vary(parent);
    Run run = search.attempt(plan);
    boolean reaches =
        IntStream.range(0, setting.trace.reachedMutantCount())
            .anyMatch(i -> setting.trace.reachedMutant(i) == mutant);
    Trial trial =
        run == null || !reaches
            ? null
            : examiner.glance(run.revisedPlan(), it -> !it.isAccident, true);
    if (trial == null || !trial.canFail()) {
      return;
    }
    boolean isKiller =
        examiner.kills.tryOn(trial, mutant)
            || trial.reached.stream()
                .filter(it -> it != mutant && archive.openMutants.get(it) && dice.chance(30))
                .limit(MOST_BYSTANDERS)
                .anyMatch(it -> examiner.kills.tryOn(trial, it));
    if (isKiller) {
      double now = setting.quest.spent();
      suite.adopt(
          trial.plan,
          new BitSet(),
          now + Math.max(0.01, (until - now) * Math.min(1, 6.0 / living)));
    }
  }

  /** A fault in an object's state may show only in a later call. */
  private Plan vary(Prospect parent) {
    return dice.chance(20) ? search.followUp(parent) : breeder.vary(parent);
  }
}
