package burnish.pit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.pitest.classpath.CodeSource;
import org.pitest.coverage.CoverageDatabase;
import org.pitest.coverage.TestInfo;
import org.pitest.mutationtest.build.DefaultTestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiserFactory;

/** Of the tests that reach a mutant, keeps those of its own job, in PIT's order. */
public final class OwnTests implements TestPrioritiserFactory {
  @Override
  public TestPrioritiser makeTestPrioritiser(
      Properties properties, CodeSource code, CoverageDatabase coverage) {
    Map<String, Set<String>> testsByClass = new HashMap<>();
    for (String job : Exchange.read("jobs")) {
      String[] parts = job.split("\t", -1);
      Set<String> tests = Set.copyOf(List.of(parts[1].split(",")));
      for (String name : parts[0].split(",")) {
        testsByClass.put(name, tests);
      }
    }
    TestPrioritiser all = new DefaultTestPrioritiser(coverage);
    return mutant -> {
      Set<String> own = testsByClass.getOrDefault(mutant.getClassName().asJavaName(), Set.of());
      return all.assignTests(mutant).stream()
          .filter(test -> isAmong(own, test))
          .collect(Collectors.toList());
    };
  }

  private static boolean isAmong(Set<String> classes, TestInfo test) {
    String name = TestInfo.toDefiningClassName().apply(test).asJavaName();
    return classes.contains(name) || classes.contains(name.split("\\$", 2)[0]);
  }

  @Override
  public String description() {
    return "Each class's own tests";
  }
}
