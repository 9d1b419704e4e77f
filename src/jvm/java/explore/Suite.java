package burnish.explore;

import burnish.values.Plan;
import burnish.values.ReadyCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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
    Trial trial = examiner.study(ready);
    if (trial != null) {
      trial.name = ready.name;
      trial.isMain = true;
      killOpen(trial);
      keep(trial);
    }
  }

  /**
   * Makes a test of the plan for these goals and for the open mutants that it kills, and minimises
   * it until that share of the time is spent. Null if it makes none.
   */
  Trial adopt(Plan plan, BitSet goals, double until) {
    Trial found = examiner.study(plan);
    if (found == null) {
      return null;
    }
    killOpen(found);
    BitSet own = (BitSet) goals.clone();
    own.and(found.goals);
    // What only its preparing kills is left to the tests of those methods.
    BitSet kills = new BitSet();
    found.kills.stream()
        .filter(
            it -> entries.detour(found.entry, archive.mutants.get(it).method) < Entries.UNRELATED)
        .forEach(kills::set);
    kills = kills.isEmpty() && own.isEmpty() ? found.kills : kills;
    if (own.isEmpty() && kills.isEmpty()) {
      return null;
    }
    Plan smaller = minimiser.minimise(found, own, kills, until);
    for (Plan choice : Arrays.asList(smaller, plan)) {
      List<Plan> forms = examiner.settled(choice);
      for (Plan form : forms.isEmpty() ? Arrays.asList(choice) : forms) {
        Trial trial = form == plan ? found : examiner.study(form);
        if (trial != null && trial != found) {
          killOpen(trial);
        }
        if (trial != null && (own.intersects(trial.goals) || !trial.kills.isEmpty())) {
          return keep(trial);
        }
      }
    }
    return null;
  }

  private void killOpen(Trial trial) {
    trial.reached.stream()
        .filter(it -> archive.openMutants.get(it) && setting.quest.spent() < 1)
        .forEach(it -> examiner.kills.tryOn(trial, it));
  }

  private Trial keep(Trial trial) {
    Kills.chooseChecks(trial);
    archive.openGoals.andNot(trial.goals);
    archive.openMutants.andNot(trial.kills);
    trials.add(trial);
    return trial;
  }
}
