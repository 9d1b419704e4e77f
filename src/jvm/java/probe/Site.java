package burnish.probe;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;

/** One instrumented instruction. Goals and mutants are given by id, and -1 is none. */
final class Site {
  /** What the instruction before a jump has told of its operands. */
  enum Witness {
    NONE,
    /** How far apart two values were. */
    ORDER,
    /** How far a test was from being true, or a look-up from finding something. */
    TRUTH
  }

  private static final int[] NO_LINES = {};

  /** By the number that the code passes. It only grows, since older loaders may still run. */
  static Site[] all = new Site[1024];

  private static int count;

  final int number;
  final int opcode;
  Trace trace;
  int mutant = -1;

  /** The changed boundary of a jump, or the {@code true} of a boolean result. */
  int secondMutant = -1;

  /** The lines that count as run here, or when the jump is taken. */
  int[] lines = NO_LINES;

  int taken = -1;
  int notTaken = -1;
  int boundary = -1;
  Witness witness = Witness.NONE;

  /** A switch's keys, sorted. The next two have one more entry, for the default. */
  int[] keys;

  int[] caseGoals;
  int[][] caseLines;

  /** By key, for a switch on strings. */
  Map<Integer, String> caseTexts;

  int increment;

  /** What a mutant returns. */
  Supplier<Object> replacement;

  private Site(int number, int opcode) {
    this.number = number;
    this.opcode = opcode;
  }

  static synchronized Site create(int opcode) {
    if (count == all.length) {
      all = Arrays.copyOf(all, count * 2);
    }
    all[count] = new Site(count, opcode);
    return all[count++];
  }
}
