package burnish.pit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.ProjectMutationInterceptor;
import org.pitest.mutationtest.build.ProjectMutationInterceptorFactory;
import org.pitest.mutationtest.engine.Location;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.MutationIdentifier;
import org.pitest.plugin.Feature;

/** Names the mutants that are to be tried, and leaves out those that are settled. */
public final class Plan implements ProjectMutationInterceptorFactory, ProjectMutationInterceptor {
  /** PIT plans twice, first without its filters. The later plan counts. */
  private static volatile Map<MutationIdentifier, String> names = Map.of();

  @Override
  public ProjectMutationInterceptor createInterceptor(InterceptorParameters parameters) {
    return this;
  }

  @Override
  public InterceptorType type() {
    return InterceptorType.PRE_SCAN_FILTER;
  }

  @Override
  public Collection<MutationDetails> intercept(Collection<MutationDetails> mutants) {
    names = name(mutants);
    if (names.isEmpty()) {
      // PIT may then start no listener.
      announce();
    }
    List<MutationDetails> open = new ArrayList<>(mutants);
    open.removeIf(mutant -> nameOf(mutant) == null);
    return open;
  }

  private static Map<MutationIdentifier, String> name(Collection<MutationDetails> mutants) {
    Set<String> settled = new HashSet<>(Exchange.read("settled"));
    List<MutationDetails> ordered = new ArrayList<>(mutants);
    ordered.sort(Comparator.comparingInt(MutationDetails::getFirstIndex));
    Map<String, Integer> seen = new HashMap<>();
    Map<MutationIdentifier, String> named = new HashMap<>();
    for (MutationDetails mutant : ordered) {
      Location at = mutant.getId().getLocation();
      String kind =
          String.join(
              "\t",
              at.getClassName().asJavaName(),
              at.getMethodName() + at.getMethodDesc(),
              Integer.toString(Math.max(0, mutant.getLineNumber())),
              mutant.getMutator().substring(mutant.getMutator().lastIndexOf('.') + 1));
      String name = kind + "\t" + (seen.merge(kind, 1, Integer::sum) - 1);
      if (!settled.contains(name)) {
        named.put(mutant.getId(), name);
      }
    }
    return named;
  }

  static String nameOf(MutationDetails mutant) {
    return names.get(mutant.getId());
  }

  static void announce() {
    List<String> lines = new ArrayList<>();
    names.values().forEach(name -> lines.add("mutant\t" + name));
    lines.add("planned");
    Exchange.report(lines);
  }

  @Override
  public Feature provides() {
    return Feature.named("burnish_plan").withOnByDefault(true).withDescription(description());
  }

  @Override
  public String description() {
    return "The mutants that are not settled";
  }
}
