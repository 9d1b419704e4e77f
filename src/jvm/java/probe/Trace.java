package burnish.probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the current run has done. One run goes on at a time in a JVM. */
public final class Trace {
  public static final int NO_MUTANT = -1;

  /** The distance to a goal whose condition the run never came to. */
  public static final double FAR = Double.POSITIVE_INFINITY;

  private static final int MOST_OPERANDS = 64;

  private final double[] distances;
  private final int[] touched;
  private final boolean[] loading;
  private final boolean[] reached;
  private final int[] reachedInOrder;
  private final List<Object> operands = new ArrayList<>();
  private int touchedCount;
  private int reachedCount;
  private boolean recording;
  private boolean collecting = true;
  private int mutant = NO_MUTANT;

  Trace(int goals, int mutants) {
    distances = new double[goals];
    Arrays.fill(distances, FAR);
    touched = new int[goals];
    loading = new boolean[goals];
    reached = new boolean[mutants];
    reachedInOrder = new int[mutants];
  }

  /**
   * Forgets the last run and starts one, with a mutant's id or {@link #NO_MUTANT}. Variant 0 has
   * the real clock, locale and time zone. Each other one has others, and a clock that is days off.
   */
  public void begin(int mutant, int variant) {
    while (touchedCount > 0) {
      distances[touched[--touchedCount]] = FAR;
    }
    while (reachedCount > 0) {
      reached[reachedInOrder[--reachedCount]] = false;
    }
    operands.clear();
    this.mutant = mutant;
    recording = true;
    Guard.resume();
    Varying.begin(variant);
  }

  /** While it is off, guards and the mutant still work, but nothing counts as reached. */
  public void record(boolean on) {
    recording = on;
  }

  /** How many turns of loops and calls each later run may take. */
  public void budget(long steps) {
    Guard.budget = steps;
  }

  /** Gives the run its whole budget again, and lifts a stop. */
  public void resume() {
    Guard.resume();
  }

  /** How many it has taken since it began or resumed. */
  public long steps() {
    return Guard.steps;
  }

  /** Why a guard ended the run, or null. */
  public Abort stop() {
    return Guard.stop;
  }

  /** What the run read that may differ next time, such as {@code Instant.now}, or null. */
  public String varying() {
    return Varying.source;
  }

  /** How many goals have a distance other than {@link #FAR}. */
  public int touchedCount() {
    return touchedCount;
  }

  /** The id of one of them. */
  public int touched(int index) {
    return touched[index];
  }

  /** 0 if the run reached the goal. Else above 0 and up to 1 the further it was off, or FAR. */
  public double distance(int goal) {
    double gap = distances[goal];
    if (gap == 0 || gap == FAR) {
      return gap;
    }
    // By its logarithm, so that even gaps between longs stay apart.
    double size = Math.log1p(gap);
    return size / (size + 1);
  }

  /** Whether a static initialiser ever reached it. That counts for no run. */
  public boolean isHitOnLoading(int goal) {
    return loading[goal];
  }

  public int reachedMutantCount() {
    return reachedCount;
  }

  /** The id of a mutant whose instruction the run came to, and which would have changed it. */
  public int reachedMutant(int index) {
    return reachedInOrder[index];
  }

  /** Whether later runs note their {@link #operands}, which costs time. At first they do. */
  public void collectOperands(boolean on) {
    collecting = on;
  }

  /**
   * Values that the run compared: numbers, strings, enum constants, keys and elements, classes from
   * instanceof, and a {@link java.util.regex.Pattern} for each regular expression.
   */
  public List<Object> operands() {
    return operands;
  }

  /** Takes -1 for no goal. */
  void approach(int goal, double gap) {
    if (goal < 0) {
      return;
    }
    if (Guard.initialisers > 0) {
      loading[goal] |= gap == 0;
    } else if (recording && gap < distances[goal]) {
      // A parallel stream may race here, which must not throw.
      int count = touchedCount;
      if (distances[goal] == FAR && count < touched.length) {
        touched[count] = goal;
        touchedCount = count + 1;
      }
      distances[goal] = gap;
    }
  }

  void hit(int[] goals) {
    for (int goal : goals) {
      approach(goal, 0);
    }
  }

  /** Notes that a mutant, or -1, would make a difference here, and tells whether it is on. */
  boolean infects(int candidate) {
    if (candidate < 0 || Guard.initialisers > 0) {
      return false;
    }
    int count = reachedCount;
    if (recording && !reached[candidate] && count < reached.length) {
      reached[candidate] = true;
      reachedInOrder[count] = candidate;
      reachedCount = count + 1;
    }
    return candidate == mutant;
  }

  boolean wantsOperands() {
    return collecting && recording && operands.size() < MOST_OPERANDS && Guard.isRunner();
  }

  /** Only for values whose {@code equals} is the JDK's. */
  void operand(Object value) {
    if (wantsOperands() && !operands.contains(value)) {
      operands.add(value);
    }
  }
}
