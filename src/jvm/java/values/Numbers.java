package burnish.values;

import java.util.Arrays;
import java.util.List;

/** Makes and varies numbers, characters and booleans. */
public final class Numbers {
  private static final List<Long> EDGES =
      Arrays.asList(
          127L,
          128L,
          255L,
          256L,
          -128L,
          1000L,
          65_535L,
          65_536L,
          1_000_000L,
          (long) Integer.MAX_VALUE,
          (long) Integer.MIN_VALUE,
          Long.MAX_VALUE,
          Long.MIN_VALUE);
  private static final String SIGNS = " ,.-_:;=/\\\"'#%+*?@()[]<>&|!\n\r\t";

  private final Dice dice;

  Numbers(Dice dice) {
    this.dice = dice;
  }

  /** The number as a primitive of that type. */
  public static Object as(Class<?> type, Number number) {
    if (type == int.class) {
      return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, number.longValue()));
    } else if (type == long.class) {
      return number.longValue();
    } else if (type == double.class) {
      return number.doubleValue();
    } else if (type == float.class) {
      return number.floatValue();
    } else if (type == short.class) {
      return number.shortValue();
    }
    return type == byte.class ? (Object) number.byteValue() : (Object) (char) number.intValue();
  }

  public static Number of(Object value) {
    return value instanceof Character ? (Number) (int) (Character) value : (Number) value;
  }

  public static boolean isFractional(Class<?> type) {
    return type == double.class || type == float.class;
  }

  Object any(Class<?> type) {
    if (type == boolean.class) {
      return dice.chance(50);
    }
    return type == char.class ? (Object) character() : as(type, number(isFractional(type)));
  }

  Number number(boolean isFractional) {
    int way = dice.below(100);
    if (way < 15) {
      return 0;
    } else if (way < 45) {
      return 1 + dice.below(dice.chance(60) ? 4 : 20);
    } else if (way < 52) {
      return -1 - dice.below(2) * dice.below(10);
    } else if (way < 82) {
      Number pooled = dice.pooled(pool -> pool.numbers, 1);
      return dice.chance(65) ? pooled : plus(pooled, dice.chance(50) ? 1 : -1);
    } else if (isFractional) {
      return way < 84 ? Double.NaN : dice.below(4000) / (dice.chance(50) ? 4.0 : 100.0);
    }
    return way < 88 ? dice.pick(EDGES) : (Number) dice.below(dice.chance(70) ? 130 : 10_000);
  }

  char character() {
    int way = dice.below(100);
    if (way < 50) {
      return dice.pooled(pool -> pool.chars, 'a');
    } else if (way < 68) {
      return (char) ('a' + dice.below(26));
    } else if (way < 76) {
      return (char) ('A' + dice.below(26));
    } else if (way < 84) {
      return (char) ('0' + dice.below(10));
    } else if (way < 95) {
      return SIGNS.charAt(dice.below(SIGNS.length()));
    }
    int wide = way < 97 ? dice.below(0x180) : dice.pooled(pool -> pool.numbers, 0x20ac).intValue();
    return Character.isSurrogate((char) wide) ? '\u00e9' : (char) wide;
  }

  Object vary(Literal literal) {
    Class<?> type = literal.type.raw;
    if (type == boolean.class) {
      return !(Boolean) literal.value;
    }
    return dice.chance(35) ? any(type) : as(type, vary(of(literal.value), isFractional(type)));
  }

  Number vary(Number old, boolean isFractional) {
    int sign = dice.chance(50) ? 1 : -1;
    switch (dice.below(8)) {
      case 0:
        return plus(old, sign * (1L << dice.below(12)));
      case 1:
        return isFractional ? (Number) (old.doubleValue() * 2) : (Number) (old.longValue() * 2);
      case 2:
        return isFractional ? (Number) (old.doubleValue() / 2) : (Number) (old.longValue() / 2);
      case 3:
        return plus(old, sign * dice.below(10));
      case 4:
      case 5:
        // Closes the gap between two values that the run compared.
        int at = dice.below(Math.max(1, dice.seen.numbers.size() - 1));
        if (at + 1 < dice.seen.numbers.size()) {
          long gap =
              dice.seen.numbers.get(at).longValue() - dice.seen.numbers.get(at + 1).longValue();
          return plus(old, sign * gap);
        }
        return number(isFractional);
      default:
        return plus(old, sign);
    }
  }

  public static Number plus(Number number, long step) {
    boolean isWhole = number.doubleValue() == Math.rint(number.doubleValue());
    return isWhole ? (Number) (number.longValue() + step) : (Number) (number.doubleValue() + step);
  }
}
