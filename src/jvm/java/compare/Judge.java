package burnish.compare;

import burnish.values.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs plans in both editions, and tells a real difference from one that varies anyway. */
final class Judge {
  /** Two loaders order an enum's constants alike in a hash map about every other time. */
  private static final int REPLAYS = 8;

  private static final long PATIENCE = 50;

  /** Whether both editions ran the last plan to its end. */
  boolean hasEnded;

  /** Whether its result could be seen too. */
  boolean wasCompared;

  /** Whether the plan that was confirmed last has a result that varies as a whole. */
  boolean resultVaries;

  private final Edition older;
  private final Edition newer;
  private final boolean isOfFix;

  /** The places that vary in the old code, by the kind of run. */
  private final Map<Object, Set<String>> noise = new HashMap<>();

  private Stage before;
  private Stage after;

  Judge(Edition older, Edition newer, boolean isOfFix) {
    this.isOfFix = isOfFix;
    this.older = older;
    this.newer = newer;
    startOver();
  }

  private void startOver() {
    before = new Stage(older);
    after = new Stage(newer);
  }

  /** Where they differ, but for known noise. Without a plan it compares static state. */
  List<Difference> suspect(Plan plan) {
    hasEnded = false;
    wasCompared = false;
    Picture old = before.perform(plan, Stage.STEPS);
    Set<String> varying = noise.getOrDefault(kind(plan, before), Collections.emptySet());
    Picture now = after.perform(plan, Stage.STEPS);
    if (old == null || now == null || before.wasStopped) {
      return new ArrayList<>();
    }
    hasEnded = !after.wasStopped;
    wasCompared = hasEnded && !before.gaveOpaque && (!isOfFix || Ordinary.areComparable(old, now));
    List<Difference> found = differences(old, now);
    found.removeIf(it -> isAmong(it, varying));
    return found;
  }

  /**
   * The first difference that shows each time in new loaders, where the old code always gives the
   * same. Null if there is none.
   */
  Difference confirm(Plan plan) {
    resultVaries = false;
    Stage first = new Stage(older);
    Picture old = first.perform(plan, Stage.STEPS);
    if (old == null || first.wasStopped) {
      return null;
    }
    Set<String> varying = noise.computeIfAbsent(kind(plan, first), absent -> new HashSet<>());
    List<Difference> left = against(old, plan);
    if (left.isEmpty()) {
      // It came of what earlier runs left in static fields.
      startOver();
    }
    for (int replay = 1; replay <= REPLAYS && !left.isEmpty(); replay++) {
      Picture again = new Stage(older).perform(plan, Stage.STEPS);
      if (again == null) {
        return null;
      }
      differences(old, again).forEach(it -> varying.add(general(it.path)));
      left.removeIf(it -> isAmong(it, varying));
      if (!left.isEmpty()) {
        Set<String> still = new HashSet<>();
        against(old, plan).forEach(it -> still.add(general(it.path)));
        left.removeIf(it -> !isAmong(it, still));
      }
    }
    resultVaries = varying.contains(Stage.RESULT) || varying.contains(Stage.WAY_OF_ENDING);
    return left.isEmpty() ? null : left.get(0);
  }

  private List<Difference> against(Picture old, Plan plan) {
    Picture now = new Stage(newer).perform(plan, Stage.STEPS * PATIENCE);
    return now == null ? new ArrayList<>() : differences(old, now);
  }

  /** A run that reads nothing known to vary shares its noise only with those on the same path. */
  private static Object kind(Plan plan, Stage stage) {
    long path = 0;
    for (int i = 0; !stage.varied && i < stage.edition.trace.touchedCount(); i++) {
      int goal = stage.edition.trace.touched(i);
      path += stage.edition.trace.distance(goal) == 0 ? (goal + 1L) * (goal + 1) * (goal + 31) : 0;
    }
    return Arrays.asList(plan == null ? null : plan.act.signature.member, path);
  }

  private List<Difference> differences(Picture old, Picture now) {
    List<Difference> found = new ArrayList<>();
    if (isOfFix) {
      if (Ordinary.areComparable(old, now)) {
        old.differences(now, "", found::add);
        found.removeIf(Ordinary::mayDiffer);
      }
    } else if (old.text.equals(now.text)) {
      old.differences(now, "", found::add);
    } else {
      String before = old.parts.isEmpty() ? old.text : old.parts.get(0).shown(2);
      found.add(new Difference(Stage.WAY_OF_ENDING, before, now.text));
    }
    return found;
  }

  private static boolean isAmong(Difference difference, Set<String> places) {
    return !places.isEmpty()
        && places.stream().anyMatch(it -> Difference.overlap(it, general(difference.path)));
  }

  /** What varies in one element of a list varies in all, but for the first few. */
  private static String general(String path) {
    return path.replaceAll("\\[\\d{2,}\\]", "[]");
  }
}
