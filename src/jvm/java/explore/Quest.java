package burnish.explore;

import burnish.probe.Goal;
import burnish.probe.Mutant;
import burnish.shared.Request;
import java.io.File;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One class to find tests for, and the time for it, which starts now. */
final class Quest {
  final List<File> production;
  final List<File> tests;
  final String name;
  final long seed;
  final int level;
  final boolean mayMock;

  private final long millis;
  private final long started = System.nanoTime();
  private final Set<Long> coveredLines;
  private final Set<String> killed = new HashSet<>();

  Quest(Request request) {
    production = request.files("production");
    tests = request.files("tests");
    name = request.text("class");
    seed = request.number("seed");
    level = (int) request.number("level");
    mayMock = request.flag("may_mock");
    millis = request.number("millis");
    coveredLines = new HashSet<>(request.numbers("covered_lines"));
    request.objects("killed").forEach(mutant -> killed.add(key(mutant)));
  }

  private static String key(Map<?, ?> mutant) {
    return Stream.of("class", "method", "line", "mutator", "ordinal")
        .map(field -> String.valueOf(mutant.get(field)))
        .collect(Collectors.joining(" "));
  }

  boolean wants(Goal goal) {
    return !coveredLines.contains((long) goal.line);
  }

  boolean wants(Mutant mutant) {
    return !killed.contains(key(mutant.json()));
  }

  /** The share of its time that has passed. */
  double spent() {
    return (System.nanoTime() - started) / 1e6 / Math.max(1, millis);
  }
}
