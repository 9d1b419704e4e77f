package burnish.explore;

import burnish.values.Plan;
import burnish.values.ReadyCase;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** The tests that have been kept so far. */
final class Suite {
  final List<Trial> trials = new ArrayList<>();

  private final Setting setting;
  private final Entries entries;
  private final Archive archive;
  private final Examiner examiner;
  private final Minimiser minimiser;

  Suite(Setting setting, Entries entries, Archive archive, Examiner examiner) {
    this.setting = setting;
    this.entries = entries;
    this.archive = archive;
    this.examiner = examiner;
    this.minimiser = new Minimiser(setting, examiner);
  }

  void adopt(ReadyCase ready) {
    Trial trial = examiner.study(ready.plan, ready.checks);
    if (trial != null) {
      trial.name = ready.name;
      trial.isMain = true;
      if (!ready.checks.isEmpty()) {
        trial.killers.addAll(trial.checks);
      }
      killOpen(trial);
      keep(trial);
    }
  }

  /**
   * Makes a test of the plan for these goals and for the open mutants that it kills, and minimises
   * it until that share of the time is spent. Null if it makes none.
   */
  Trial adopt(Plan plan, BitSet goals, double until) {
    Trial found = examiner.study(plan, Collections.emptyList());
    if (found == null) {
      return null;
    }
    killOpen(found);
    BitSet own = (BitSet) goals.clone();
    own.and(found.goals);
    // What only its preparing kills is left to the tests of those methods.
    BitSet kills = new BitSet();
    found.kills.stream().filter(it -> entries.detour(found.entry, archive.mutants.get(it).method) < Entries.UNRELATED).forEach(kills::set);
    kills = kills.isEmpty() && own.isEmpty() ? found.kills : kills;
    if (own.isEmpty() && kills.isEmpty()) {
      return null;
    }
    Plan smaller = minimiser.minimise(found, own, kills, until);
    Trial trial = smaller == plan ? null : examiner.study(smaller, Collections.emptyList());
    if (trial != null) {
      killOpen(trial);
    }
    boolean isAsGood = trial != null && (own.intersects(trial.goals) || !trial.kills.isEmpty());
    return keep(isAsGood ? trial : found);
  }

  private void killOpen(Trial trial) {
    trial.reached.stream().filter(it -> archive.openMutants.get(it) && setting.quest.spent() < 1).forEach(it -> examiner.kills(trial, it));
  }

  private Trial keep(Trial trial) {
    Examiner.chooseChecks(trial);
    archive.openGoals.andNot(trial.goals);
    archive.openMutants.andNot(trial.kills);
    trials.add(trial);
    return trial;
  }
}
