package burnish.explore;

import burnish.values.Script;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Replays the tests as they will be written, drops those that add nothing, and writes the rest. */
final class Finisher {
  private static final int FEW_KILLS = 2;

  private final Setting setting;
  private final Runner runner;
  private final Examiner examiner;
  private final Archive archive;
  private final List<Trial> adopted;
  private final List<Trial> sure = new ArrayList<>();
  private Deque<Trial> waiting;

  Finisher(
      Setting setting, Runner runner, Examiner examiner, Archive archive, List<Trial> adopted) {
    this.setting = setting;
    this.runner = runner;
    this.examiner = examiner;
    this.archive = archive;
    this.adopted = adopted;
  }

  /**
   * In a fresh loader and the other way round. Looks for more kills until that share of the time.
   */
  void replay(double until) {
    if (waiting == null) {
      waiting = new ArrayDeque<>(adopted);
      runner.renewAbroad();
    }
    // These may cost a whole test each, which another test's checks could spare.
    BitSet wanted = (BitSet) archive.openMutants.clone();
    adopted.stream()
        .filter(it -> it.kills.cardinality() <= FEW_KILLS && it.name == null)
        .forEach(it -> wanted.or(it.kills));
    while (!waiting.isEmpty()) {
      Trial trial = waiting.pollLast();
      int checks = trial.checks.size();
      if (examiner.confirm(trial, 2) && trial.canFail()) {
        trial.note(setting.trace);
        BitSet doubtful =
            trial.checks.size() < checks ? (BitSet) trial.kills.clone() : new BitSet();
        trial.killers.addAll(trial.checks);
        sure.add(0, trial);
        doubtful.stream().forEach(mutant -> examiner.kills.tryOn(trial, mutant));
        trial.reached.stream()
            .filter(it -> wanted.get(it) && !trial.kills.get(it) && setting.quest.spent() < until)
            .forEach(it -> examiner.kills.tryOn(trial, it));
      }
    }
  }

  List<Object> cases() {
    List<Trial> trials = new ArrayList<>(sure);
    trials.sort(
        Comparator.comparing((Trial it) -> it.isMain).thenComparing(it -> -it.plan.weight()));
    Map<Trial, BitSet> merits = new HashMap<>();
    trials.forEach(trial -> merits.put(trial, merit(trial)));
    for (Trial trial : new ArrayList<>(trials)) {
      BitSet own = (BitSet) merits.get(trial).clone();
      trials.stream()
          .filter(other -> other != trial)
          .forEach(other -> own.andNot(merits.get(other)));
      if (own.isEmpty() && (trial.name == null || merits.get(trial).isEmpty())) {
        trials.remove(trial);
      }
    }
    trials.sort(
        Comparator.comparing((Trial it) -> it.name == null)
            .thenComparingInt(it -> it.name == null ? line(it) : sure.indexOf(it))
            .thenComparing(it -> it.plan.act.signature.member.toString())
            .thenComparing(it -> it.thrown != null)
            .thenComparing(it -> !it.isMain)
            .thenComparingInt(it -> it.plan.weight()));
    return trials.stream().map(this::write).collect(Collectors.toList());
  }

  /** Its goals that count, and after them its kills. */
  private BitSet merit(Trial trial) {
    BitSet merit = (BitSet) trial.goals.clone();
    merit.and(archive.counted);
    trial.kills.stream().forEach(mutant -> merit.set(archive.goals.size() + mutant));
    return merit;
  }

  private static int line(Trial trial) {
    return trial.entry == null || trial.entry.facts == null
        ? Integer.MAX_VALUE
        : trial.entry.facts.firstLine();
  }

  private Object write(Trial trial) {
    Script script = new Script(setting.scope);
    Map<String, Object> json = script.write(trial.plan, trial.thrown, trial.checks);
    json.put(
        "restores",
        trial.restores.stream().map(it -> it.write(script)).collect(Collectors.toList()));
    json.put("generator", trial.name == null ? "explorer" : "holders");
    json.put("name", trial.name);
    json.put(
        "kills",
        trial.kills.stream()
            .mapToObj(it -> setting.focus.mutants.get(it).json())
            .collect(Collectors.toList()));
    return json;
  }
}
