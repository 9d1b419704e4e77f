package burnish.values;

/** What the act threw, for checks to look at. */
public final class Thrown extends Value {
  public Thrown(Ty type) {
    super(type);
  }

  @Override
  protected Object make(Run run) {
    return run.thrown;
  }

  @Override
  protected Object write(Script script) {
    return script.outcome();
  }

  @Override
  protected String label() {
    return "thrown";
  }

  @Override
  public boolean isConstant() {
    return true;
  }
}
