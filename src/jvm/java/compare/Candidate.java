package burnish.compare;

import burnish.values.Plan;
import burnish.values.Pool;

/** A plan that is worth varying. */
final class Candidate {
  final Inputs inputs;
  final Plan plan;

  /** What its runs compared. */
  final Pool operands = new Pool();

  Candidate(Inputs inputs, Plan plan) {
    this.inputs = inputs;
    this.plan = plan;
  }
}
