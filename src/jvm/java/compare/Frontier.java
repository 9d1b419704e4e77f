package burnish.compare;

import burnish.probe.Goal;
import burnish.probe.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The nearest plan to each goal of one edition, and plans that reach each change on other paths.
 */
final class Frontier {
  private static final int MOST_PATHS = 64;

  private final Edition edition;
  private final double[] best;
  private final Candidate[] nearest;
  private final List<Integer> known = new ArrayList<>();
  private final List<Integer> open = new ArrayList<>();
  private final Map<Integer, List<Candidate>> reaching = new TreeMap<>();
  private final Set<Long> paths = new HashSet<>();
  private final Random random;

  Frontier(Edition edition, Random random) {
    this.edition = edition;
    this.random = random;
    best = new double[edition.bears.length];
    nearest = new Candidate[best.length];
    Arrays.fill(best, Trace.FAR);
  }

  /** Whether the edition's last run was on a changed line. */
  boolean touchesChange() {
    for (int i = 0; i < edition.trace.touchedCount(); i++) {
      if (edition.changeAt[edition.trace.touched(i)] >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Takes in the edition's last run, and tells whether it reached a goal that none had. */
  boolean absorb(Candidate candidate) {
    Trace trace = edition.trace;
    boolean isNew = false;
    boolean isKept = false;
    long path = 0;
    Set<Integer> changes = new TreeSet<>();
    for (int i = 0; i < trace.touchedCount(); i++) {
      int goal = trace.touched(i);
      double distance = trace.distance(goal);
      if (distance == 0) {
        path += (goal + 1L) * (goal + 1) * (goal + 31);
      }
      if (edition.changeAt[goal] >= 0) {
        changes.add(edition.changeAt[goal]);
      }
      // Taking an equal one now and then lets the search drift across a plateau.
      boolean isBetter = distance < best[goal] || distance == best[goal] && random.nextInt(16) == 0;
      if (edition.bears[goal] && isBetter) {
        isNew |= distance == 0 && best[goal] > 0;
        isKept = true;
        note(goal, distance, candidate);
      }
    }
    if (!changes.isEmpty() && (paths.add(path) || random.nextInt(64) == 0)) {
      isKept = true;
      changes.forEach(
          change -> keep(reaching.computeIfAbsent(change, it -> new ArrayList<>()), candidate));
    }
    if (isKept) {
      trace.operands().forEach(candidate.operands::add);
    }
    return isNew;
  }

  private void note(int goal, double distance, Candidate candidate) {
    Goal facts = edition.focus.goals.get(goal);
    boolean isOnChange = edition.changeAt[goal] >= 0 && facts.kind != Goal.Kind.LINE;
    if (best[goal] == Trace.FAR) {
      known.add(goal);
      // A changed condition gets most of the attention, and keeps it once it is met.
      open.addAll(Collections.nCopies(isOnChange ? 4 : 1, goal));
    }
    if (distance == 0 && !isOnChange) {
      open.remove((Integer) goal);
    }
    best[goal] = distance;
    nearest[goal] = candidate;
  }

  private void keep(List<Candidate> kept, Candidate candidate) {
    if (kept.size() < MOST_PATHS) {
      kept.add(candidate);
    } else {
      kept.set(random.nextInt(MOST_PATHS), candidate);
    }
  }

  /** Null if it has none of the kind that the dice ask for. */
  Candidate pick() {
    if (random.nextBoolean()) {
      return open.isEmpty() ? null : nearest[open.get(random.nextInt(open.size()))];
    }
    if (reaching.isEmpty() || random.nextInt(8) == 0) {
      // Any that is on the way, as one that returns the changed lambda.
      return known.isEmpty() ? null : nearest[known.get(random.nextInt(known.size()))];
    }
    List<Candidate> kept = new ArrayList<>(reaching.values()).get(random.nextInt(reaching.size()));
    return kept.get(random.nextInt(kept.size()));
  }
}
