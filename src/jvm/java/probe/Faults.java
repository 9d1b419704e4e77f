package burnish.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jacoco.cli.internal.asm.Opcodes;

/** What focused code calls where a mutant may change a value or drop a call. */
public final class Faults {
  private Faults() {}

  public static boolean skips(int number) {
    Site site = Site.all[number];
    return site.trace.infects(site.mutant);
  }

  /** Whether to return the {@link #replacement} instead. */
  public static boolean replaces(Object result, int number) {
    Site site = Site.all[number];
    if (site.replacement == null) {
      return result != null && site.trace.infects(site.mutant);
    }
    return !isPlainlyEmpty(result) && site.trace.infects(site.mutant);
  }

  public static Object replacement(int number) {
    return Site.all[number].replacement.get();
  }

  public static Boolean truth(Boolean result, int number) {
    Site site = Site.all[number];
    if (!Boolean.FALSE.equals(result) && site.trace.infects(site.mutant)) {
      return Boolean.FALSE;
    }
    boolean forced = !Boolean.TRUE.equals(result) && site.trace.infects(site.secondMutant);
    return forced ? Boolean.TRUE : result;
  }

  /** Takes what a negation or an increment gave, or what is about to be returned. */
  public static int alter(int value, int number) {
    Site site = Site.all[number];
    if (site.opcode == Opcodes.IINC) {
      return site.trace.infects(site.mutant) ? value - 2 * site.increment : value;
    }
    if (value == 0) {
      return site.trace.infects(site.secondMutant) ? 1 : 0;
    }
    return !site.trace.infects(site.mutant) ? value : site.opcode == Opcodes.INEG ? -value : 0;
  }

  public static long alter(long value, int number) {
    Site site = Site.all[number];
    boolean on = value != 0 && site.trace.infects(site.mutant);
    return !on ? value : site.opcode == Opcodes.LNEG ? -value : 0;
  }

  public static float alter(float value, int number) {
    return (float) alter((double) value, number);
  }

  public static double alter(double value, int number) {
    Site site = Site.all[number];
    boolean on = value != 0 && site.trace.infects(site.mutant);
    return !on ? value : site.opcode == Opcodes.FNEG || site.opcode == Opcodes.DNEG ? -value : 0;
  }

  public static int math(int left, int right, int number) {
    Site site = Site.all[number];
    int other = swapped(site.opcode);
    boolean differs =
        right == 0 && (divides(site.opcode) || divides(other))
            || apply(site.opcode, left, right) != apply(other, left, right);
    return apply(differs && site.trace.infects(site.mutant) ? other : site.opcode, left, right);
  }

  public static long math(long left, long right, int number) {
    Site site = Site.all[number];
    int own = site.opcode - 1;
    int other = swapped(own);
    boolean differs =
        right == 0 && (divides(own) || divides(other))
            || apply(own, left, right) != apply(other, left, right);
    return apply(differs && site.trace.infects(site.mutant) ? other : own, left, right);
  }

  /** A double is wide enough that rounding its result gives exactly the float's. */
  public static float math(float left, float right, int number) {
    return (float) math((double) left, (double) right, number);
  }

  public static double math(double left, double right, int number) {
    Site site = Site.all[number];
    int own = site.opcode - (site.opcode - Opcodes.IADD) % 4;
    double real = apply(own, left, right);
    double faulty = apply(swapped(own), left, right);
    return Double.compare(real, faulty) != 0 && site.trace.infects(site.mutant) ? faulty : real;
  }

  private static boolean isPlainlyEmpty(Object value) {
    if (value == null || value.getClass().getClassLoader() != null) {
      return false;
    }
    return "".equals(value)
        || value == Optional.empty()
        || value instanceof Number && ((Number) value).doubleValue() == 0
        || value.getClass() == ArrayList.class && ((List<?>) value).isEmpty();
  }

  private static boolean divides(int operator) {
    return operator == Opcodes.IDIV || operator == Opcodes.IREM;
  }

  /** Operators go by their opcodes for ints. */
  private static int swapped(int operator) {
    switch (operator) {
      case Opcodes.IADD:
        return Opcodes.ISUB;
      case Opcodes.ISUB:
        return Opcodes.IADD;
      case Opcodes.IMUL:
        return Opcodes.IDIV;
      case Opcodes.IDIV:
      case Opcodes.IREM:
        return Opcodes.IMUL;
      case Opcodes.IAND:
        return Opcodes.IOR;
      case Opcodes.IOR:
      case Opcodes.IXOR:
        return Opcodes.IAND;
      case Opcodes.ISHL:
        return Opcodes.ISHR;
      default:
        return Opcodes.ISHL;
    }
  }

  private static int apply(int operator, int left, int right) {
    if (operator == Opcodes.IUSHR) {
      return left >>> right;
    }
    boolean shifts = operator == Opcodes.ISHL || operator == Opcodes.ISHR;
    return (int) apply(operator, (long) left, shifts ? right & 31L : right);
  }

  private static long apply(int operator, long left, long right) {
    switch (operator) {
      case Opcodes.IADD:
        return left + right;
      case Opcodes.ISUB:
        return left - right;
      case Opcodes.IMUL:
        return left * right;
      case Opcodes.IDIV:
        return left / right;
      case Opcodes.IREM:
        return left % right;
      case Opcodes.IAND:
        return left & right;
      case Opcodes.IOR:
        return left | right;
      case Opcodes.IXOR:
        return left ^ right;
      case Opcodes.ISHL:
        return left << right;
      case Opcodes.ISHR:
        return left >> right;
      default:
        return left >>> right;
    }
  }

  private static double apply(int operator, double left, double right) {
    switch (operator) {
      case Opcodes.IADD:
        return left + right;
      case Opcodes.ISUB:
        return left - right;
      case Opcodes.IMUL:
        return left * right;
      case Opcodes.IDIV:
        return left / right;
      default:
        return left % right;
    }
  }
}
