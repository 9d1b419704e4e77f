package burnish.compile;

import java.util.Collections;
import java.util.List;

/** The sources don't compile, or not to what the build made of them. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  /** The weightiest comes first. */
  final transient List<String> reasons;

  Refusal(String reason) {
    this(Collections.singletonList(reason));
  }

  Refusal(List<String> reasons) {
    super(reasons.get(0));
    this.reasons = reasons;
  }
}
