package burnish.mocks;

import burnish.values.Run;
import burnish.values.Script;
import burnish.values.Ty;
import burnish.values.Value;
import java.util.ArrayList;
import java.util.List;

/** The fixture's receiver. Its parts are the fixture's mocks, with this plan's stubs. */
final class Subject extends Value {
  private final Wiring wiring;

  Subject(Wiring wiring, Ty type, List<Value> mocks) {
    super(type, mocks);
    this.wiring = wiring;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    if (run.notes.put(Subject.class, this) != null) {
      run.spoil();
    }
    List<Puppet> puppets = new ArrayList<>();
    for (Value mock : parts) {
      puppets.add(Puppet.of(mock, run));
    }
    puppets.forEach(it -> it.isAsleep = true);
    Object subject = wiring.make(parts, run);
    puppets.forEach(it -> it.isAsleep = false);
    return subject;
  }

  @Override
  protected Object write(Script script) {
    script.usesFixture = true;
    parts.forEach(script::named);
    return Wiring.variable();
  }

  @Override
  protected boolean needsName() {
    return true;
  }

  @Override
  protected String label() {
    return "subject";
  }

  @Override
  public Value with(List<Value> others) {
    return new Subject(wiring, type, others);
  }

  @Override
  public int weight() {
    return 0;
  }
}
