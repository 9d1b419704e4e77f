package burnish.explore;

import burnish.values.Call;
import burnish.values.Literal;
import burnish.values.Numbers;
import burnish.values.Plan;
import burnish.values.Scope;
import burnish.values.Value;
import burnish.values.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives a plan the literals that a person would choose: real words, and small distinct numbers. */
final class PlainLiterals {
  private static final List<Class<?>> DATED =
      Arrays.asList(
          LocalDate.class,
          LocalDateTime.class,
          YearMonth.class,
          Year.class,
          GregorianCalendar.class);
  private static final String STAND_INS = " \n\t\r\u00e9\u20ac";

  private final Supplier<Plan> plan;

  /** Takes the plan if it does as well as the present one. */
  private final Predicate<Plan> accept;

  private final Set<Value> done = new HashSet<>();

  PlainLiterals(Supplier<Plan> plan, Predicate<Plan> accept) {
    this.plan = plan;
    this.accept = accept;
  }

  void run() {
    for (int left = 4 * plan.get().values().size(); left > 0; left--) {
      Place next =
          Place.all(plan.get()).stream()
              .filter(
                  it -> it.value() instanceof Literal && it.slot() != null && done.add(it.value()))
              .findFirst()
              .orElse(null);
      if (next == null) {
        return;
      }
      Literal literal = (Literal) next.value();
      boolean isOfJdk =
          next.parent instanceof Call && Scope.isJdk(((Call) next.parent).signature.owner.raw);
      if (literal.value instanceof String) {
        text(literal, hint(next));
      } else if (literal.value instanceof Character) {
        character(literal);
      } else if (literal.value instanceof Number && !isOfJdk) {
        number(literal, next.hint());
      } else if (literal.value instanceof Integer && isYear(next)) {
        year(literal);
      }
    }
  }

  /** That of the nearest parameter with a name, as for a string that is turned into bytes. */
  private String hint(Place place) {
    boolean isWrapped =
        place.hint() == null
            && place.parent instanceof Call
            && Scope.isJdk(((Call) place.parent).signature.owner.raw);
    Optional<Place> outer =
        Place.all(plan.get()).stream().filter(it -> it.value() == place.parent).findFirst();
    return isWrapped && outer.isPresent() ? hint(outer.get()) : place.hint();
  }

  private Stream<Literal> literals() {
    return plan.get().values().stream().filter(it -> it instanceof Literal).map(it -> (Literal) it);
  }

  private boolean isUnused(Object value) {
    return literals().noneMatch(it -> it.value.equals(value));
  }

  /** Changes it alone, or else with all that are equal to it. Gives the new literal, or null. */
  private Literal swap(Literal old, Object value) {
    Literal other = new Literal(value);
    done.add(other);
    if (value.equals(old.value) || !Literal.fits(value) || value.toString().matches("\\d+\\.")) {
      return null;
    }
    Map<Value, Value> equal = new HashMap<>();
    literals().filter(it -> it.value.equals(old.value)).forEach(it -> equal.put(it, other));
    boolean isTaken =
        accept.test(plan.get().replace(old, other))
            || equal.size() > 1 && accept.test(plan.get().revise(equal));
    return isTaken ? other : null;
  }

  private static boolean isYear(Place place) {
    return place.parent.parts.get(0) == place.value() && DATED.contains(place.parent.type.raw);
  }

  private void year(Literal literal) {
    int old = (Integer) literal.value;
    if (old < 1950 || old > 2024) {
      // Seven years in a row start on most days of the week.
      IntStream.of(2024, 2023, 2022, 2021, 2020, 2019, 2018, 2999)
          .anyMatch(it -> it == old || swap(literal, it) != null);
    }
  }

  private void character(Literal literal) {
    char old = (Character) literal.value;
    if (old < 'a' || old > 'z') {
      "abc;#|"
          .chars()
          .mapToObj(it -> (char) it)
          .filter(this::isUnused)
          .anyMatch(it -> swap(literal, it) != null);
    }
  }

  private void number(Literal literal, String hint) {
    Class<?> type = literal.type.raw;
    double old = ((Number) literal.value).doubleValue();
    boolean isRound = old == Math.rint(old * 2) / 2;
    if (isRound && old >= 1 && old <= 10 || old == 0 && Words.isOffset(hint)) {
      return;
    }
    List<Object> choices = new ArrayList<>();
    IntStream.rangeClosed(2, 9)
        .mapToObj(it -> Numbers.as(type, it))
        .filter(this::isUnused)
        .limit(1)
        .forEach(choices::add);
    IntStream.of(1, 10, 0, -1, 100, 1000).forEach(it -> choices.add(Numbers.as(type, it)));
    for (Object choice : choices) {
      if (choice.equals(literal.value) || swap(literal, choice) != null) {
        return;
      }
    }
    Literal current = literal;
    while (current != null && Math.abs(old) > 20 && Double.isFinite(old)) {
      Literal halved = swap(current, Numbers.as(type, (long) (old / 2)));
      if (halved == null) {
        swap(current, Numbers.as(type, new BigDecimal(old).round(new MathContext(1))));
      }
      current = halved;
      old /= 2;
    }
  }

  private void text(Literal literal, String hint) {
    String old = (String) literal.value;
    List<String> words = Words.texts(hint);
    if (old.equals(words.get(0))) {
      return;
    }
    for (String word :
        words.stream()
            .filter(it -> isUnused(it) || it.equals(old))
            .limit(2)
            .collect(Collectors.toList())) {
      if (word.equals(old) || swap(literal, word) != null || swapInside(old, word)) {
        return;
      }
    }
    for (String usual : Arrays.asList("abc", "10", "Hello World")) {
      if (usual.equals(old) || isUnused(usual) && swap(literal, usual) != null) {
        return;
      }
    }
    tidy(shorten(literal));
  }

  /** As for a name that another string repeats with a prefix. */
  private boolean swapInside(String old, String word) {
    Map<Value, Value> changed = new HashMap<>();
    literals()
        .filter(
            it -> it.value instanceof String && !old.isEmpty() && ((String) it.value).contains(old))
        .forEach(it -> changed.put(it, new Literal(((String) it.value).replace(old, word))));
    return changed.size() > 1 && accept.test(plan.get().revise(changed));
  }

  private Literal shorten(Literal literal) {
    Literal current = literal;
    for (int size = ((String) literal.value).length() / 2; size > 0; size /= 2) {
      for (int at = 0;
          at + size <= ((String) current.value).length()
              && size < ((String) current.value).length(); ) {
        String text = (String) current.value;
        Literal shorter = swap(current, text.substring(0, at) + text.substring(at + size));
        current = shorter == null ? current : shorter;
        at += shorter == null ? size : 0;
      }
    }
    return current;
  }

  private static boolean isOdd(char letter) {
    return (letter < ' ' || letter > '~') && STAND_INS.indexOf(letter) < 0;
  }

  /** Turns the characters that don't matter into a, b, c. */
  private void tidy(Literal literal) {
    Literal current = literal;
    char next = 'a';
    for (int at = 0; at < Math.min(((String) literal.value).length(), 80); at++) {
      char[] letters = ((String) current.value).toCharArray();
      boolean isThere = letters[at] == next;
      letters[at] = next;
      Literal tidier = isThere ? current : swap(current, new String(letters));
      if (tidier != null) {
        current = tidier;
        next = next == 'z' ? 'a' : (char) (next + 1);
      } else if (isOdd(((String) current.value).charAt(at))) {
        for (int i = 0; i < STAND_INS.length() && tidier == null; i++) {
          letters[at] = STAND_INS.charAt(i);
          tidier = swap(current, new String(letters));
        }
        current = tidier == null ? current : tidier;
      }
    }
  }
}
