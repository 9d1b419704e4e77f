package burnish.compile;

/** The sources don't compile, or not to what the build made of them. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    super(reason);
  }
}
