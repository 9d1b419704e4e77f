package burnish.probe;

import java.util.Arrays;
import org.jacoco.cli.internal.asm.Opcodes;

/** What focused code calls at its jumps. Each tells whether to jump. */
public final class Jumps {
  private Jumps() {}

  public static void pass(int number) {
    Site site = Site.all[number];
    site.trace.hit(site.lines);
  }

  public static boolean ints(int left, int right, int number) {
    Site site = Site.all[number];
    if (left != right && site.trace.wantsOperands()) {
      site.trace.operand(left);
      site.trace.operand(right);
    }
    int test = site.opcode - Opcodes.IF_ICMPEQ + Opcodes.IFEQ;
    return decide(site, test, Integer.compare(left, right), Math.abs((double) left - right));
  }

  public static boolean zero(int value, int number) {
    Site site = Site.all[number];
    if (site.witness == Site.Witness.TRUTH) {
      return leave(site, holds(site.opcode, value), value == 0 ? Witnesses.gap : 1);
    }
    double gap = site.witness == Site.Witness.ORDER ? Witnesses.gap : Math.abs((double) value);
    return decide(site, site.opcode, value, gap);
  }

  public static boolean nothing(Object value, int number) {
    Site site = Site.all[number];
    double gap = value == null && site.witness == Site.Witness.TRUTH ? Witnesses.gap : 1;
    return leave(site, (value == null) == (site.opcode == Opcodes.IFNULL), gap);
  }

  public static boolean same(Object left, Object right, int number) {
    Site site = Site.all[number];
    if (left != right) {
      Witnesses.note(site.trace, left);
      Witnesses.note(site.trace, right);
    }
    return leave(site, (left == right) == (site.opcode == Opcodes.IF_ACMPEQ), 1);
  }

  public static void select(int key, int number) {
    Site site = Site.all[number];
    int found = Arrays.binarySearch(site.keys, key);
    int chosen = found < 0 ? site.keys.length : found;
    site.trace.approach(site.caseGoals[chosen], 0);
    site.trace.hit(site.caseLines[chosen]);
    site.trace.approach(site.caseGoals[site.keys.length], 1);
    for (int i = 0; i < site.keys.length; i++) {
      String text = site.caseTexts == null ? null : site.caseTexts.get(site.keys[i]);
      double gap = Math.abs((double) key - site.keys[i]);
      if (text != null && Witnesses.selector != null) {
        site.trace.operand(text);
        gap = Gaps.between(Witnesses.selector, text);
      }
      site.trace.approach(site.caseGoals[i], Math.max(gap, Gaps.LEAST));
    }
  }

  private static boolean decide(Site site, int test, int sign, double gap) {
    boolean jumps = holds(test, sign);
    site.trace.approach(site.boundary, sign == 0 ? 0 : Math.max(gap, Gaps.LEAST));
    if (sign == 0) {
      return leave(site, jumps != site.trace.infects(site.secondMutant), 1);
    }
    return leave(site, jumps, holds(test, 0) == jumps ? gap + 1 : gap);
  }

  private static boolean leave(Site site, boolean condition, double gapToOther) {
    Trace trace = site.trace;
    boolean jumps = condition != trace.infects(site.mutant);
    trace.approach(jumps ? site.taken : site.notTaken, 0);
    trace.approach(jumps ? site.notTaken : site.taken, Math.max(gapToOther, Gaps.LEAST));
    if (jumps) {
      trace.hit(site.lines);
    }
    return jumps;
  }

  private static boolean holds(int test, int sign) {
    switch (test) {
      case Opcodes.IFEQ:
        return sign == 0;
      case Opcodes.IFNE:
        return sign != 0;
      case Opcodes.IFLT:
        return sign < 0;
      case Opcodes.IFGE:
        return sign >= 0;
      case Opcodes.IFGT:
        return sign > 0;
      default:
        return sign <= 0;
    }
  }
}
