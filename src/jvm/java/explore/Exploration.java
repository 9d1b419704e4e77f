package burnish.explore;

import burnish.shared.Json;
import burnish.shared.Reflect;
import burnish.values.Extension;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Answers one quest: orders the phases, and gives each its share of the time. */
final class Exploration {
  /** By what share of the time each round ends its search, its covering and its killing. */
  private static final double[][] ROUNDS = {{0.30, 0.62, 0.72}, {0.82, 0.88, 0.94}};

  private static final double LAST_MOMENT = 1.15;

  private final Quest quest;
  private final Set<String> obstacles = new LinkedHashSet<>();
  private final Watchdog watchdog = new Watchdog(obstacles);
  private Finisher finisher;
  private List<Object> cases = new ArrayList<>();
  private Object fixture;
  private List<Object> directory = new ArrayList<>();

  Exploration(Quest quest) {
    this.quest = quest;
  }

  Map<String, Object> answer() {
    try (URLClassLoader models =
        new URLClassLoader(Reflect.urls(quest.production), ClassLoader.getSystemClassLoader())) {
      explore(new Setting(quest, models, obstacles));
    } catch (ClassNotFoundException | LinkageError | TypeNotPresentException unloadable) {
      obstacles.add("it can't be loaded: " + unloadable);
    } catch (IOException | RuntimeException | VirtualMachineError failure) {
      obstacles.add("the explorer failed: " + failure);
    }
    // A thread that could not be stopped would slow every later quest.
    boolean isSpent = watchdog.hasLostThreads();
    return Json.object(
        "fixture",
        fixture,
        "directory",
        directory,
        "cases",
        cases,
        "obstacles",
        obstacles,
        "spent",
        isSpent);
  }

  private void explore(Setting setting) {
    setting.focus.untraced.forEach(name -> obstacles.add(name + " can't be instrumented"));
    Entries entries = new Entries(setting);
    Runner runner = new Runner(setting, entries, watchdog);
    Archive archive = new Archive(setting, entries);
    Breeder breeder = new Breeder(setting, entries);
    Examiner examiner = new Examiner(setting, runner);
    Suite suite = new Suite(setting, entries, archive, examiner);
    CoverageSearch search = new CoverageSearch(setting, entries, runner, archive, breeder);
    MutantSearch hunt = new MutantSearch(setting, search, archive, breeder, examiner, suite);
    Covering covering = new Covering(setting, entries, archive, suite);
    watchdog.run(covering::adoptReadyCases);
    for (double[] round : ROUNDS) {
      watchdog.run(() -> search.run(round[0]));
      watchdog.run(() -> covering.run(round[1]));
      watchdog.run(() -> hunt.run(round[2]));
    }
    watchdog.run(() -> covering.run(1));
    finisher = new Finisher(setting, runner, examiner, archive, suite.trials);
    watchdog.run(() -> finisher.replay(LAST_MOMENT));
    cases = finisher.cases();
    if (cases.stream().anyMatch(it -> Boolean.TRUE.equals(((Map<?, ?>) it).get("uses_fixture")))) {
      fixture =
          setting.extensions.stream()
              .map(Extension::fixture)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
    }
    if (setting.directory != null) {
      directory = setting.directory.bindings();
    }
    obstacles.addAll(entries.obstacles(archive::isOpenIn));
  }
}
