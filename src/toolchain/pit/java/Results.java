package burnish.pit;

import java.util.Properties;
import java.util.stream.Collectors;
import org.pitest.mutationtest.ClassMutationResults;
import org.pitest.mutationtest.ListenerArguments;
import org.pitest.mutationtest.MutationResult;
import org.pitest.mutationtest.MutationResultListener;
import org.pitest.mutationtest.MutationResultListenerFactory;

/** Reports each class as it is done, so that a deadline costs only the others. */
public final class Results implements MutationResultListenerFactory, MutationResultListener {
  @Override
  public MutationResultListener getListener(Properties properties, ListenerArguments arguments) {
    return this;
  }

  @Override
  public void runStart() {
    Plan.announce();
  }

  @Override
  public void handleMutationResult(ClassMutationResults results) {
    Exchange.report(
        results.getMutations().stream().map(Results::line).collect(Collectors.toList()));
  }

  private static String line(MutationResult result) {
    return String.join(
        "\t",
        "result",
        result.getStatus().name(),
        Exchange.field(result.getKillingTest().orElse("")),
        Plan.nameOf(result.getDetails()));
  }

  @Override
  public void runEnd() {}

  @Override
  public String name() {
    return "BURNISH";
  }

  @Override
  public String description() {
    return "Lines for Burnish";
  }
}
