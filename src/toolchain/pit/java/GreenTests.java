package burnish.pit;

import java.util.List;
import org.pitest.coverage.CoverageResult;
import org.pitest.coverage.TestStatListener;
import org.pitest.coverage.TestStatListenerFactory;
import org.pitest.plugin.Feature;
import org.pitest.util.ResultOutputStrategy;

/** Reports which tests pass without a mutant, since PIT passes over the others in silence. */
public final class GreenTests implements TestStatListenerFactory, TestStatListener {
  @Override
  public TestStatListener createTestListener(ResultOutputStrategy output) {
    return this;
  }

  @Override
  public void accept(CoverageResult test) {
    String name = String.valueOf(test.getTestUnitDescription().getFirstTestClass());
    Exchange.report(List.of((test.isGreenTest() ? "green\t" : "red\t") + Exchange.field(name)));
  }

  @Override
  public List<String> messages() {
    return List.of();
  }

  @Override
  public void end() {}

  @Override
  public Feature provides() {
    return Feature.named("burnish_green_tests").withOnByDefault(true).withDescription(description());
  }

  @Override
  public String description() {
    return "The tests that pass";
  }
}
