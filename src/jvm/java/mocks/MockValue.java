package burnish.mocks;

import burnish.shared.Json;
import burnish.values.Chooser;
import burnish.values.Run;
import burnish.values.Script;
import burnish.values.Ty;
import burnish.values.Value;
import java.util.ArrayList;
import java.util.List;

/** A mock. Its parts are its stubs. */
final class MockValue extends Value {
  static final int LOCAL = -1;

  /** Its variable in the fixture, or `LOCAL`. */
  final int id;

  private final Mocks mocks;

  /** Null unless the code looks it up there. */
  private final Directory directory;

  MockValue(Mocks mocks, Ty type, int id, List<Value> stubs) {
    this(mocks, type, id, stubs, null);
  }

  MockValue(Mocks mocks, Ty type, int id, List<Value> stubs, Directory directory) {
    super(type, stubs);
    this.directory = directory;
    this.mocks = mocks;
    this.id = id;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    List<Puppet> others = Puppet.all(run);
    if (id != LOCAL && others.stream().anyMatch(it -> it.mock.id == id)) {
      run.spoil();
    }
    for (Value stub : parts) {
      run.get(stub);
    }
    Puppet puppet = new Puppet(mocks, this, run);
    others.add(puppet);
    return isLookedUp()
        ? directory.object(this, run)
        : mocks.library.mock(run.realm.type(type.raw), puppet);
  }

  boolean isLookedUp() {
    return directory != null;
  }

  @Override
  protected Object write(Script script) {
    script.usesFixture |= id != LOCAL && !isLookedUp();
    return id == LOCAL
        ? Json.object("kind", "mock", "type", type)
        : Json.object("kind", "variable", "id", id);
  }

  @Override
  protected boolean needsName() {
    return true;
  }

  @Override
  protected void writeAfter(Script script) {
    parts.forEach(stub -> ((Stub) stub).writeOn(this, script));
  }

  @Override
  protected String label() {
    return "mock " + type.raw.getSimpleName();
  }

  @Override
  public Value with(List<Value> others) {
    return new MockValue(mocks, type, id, others, directory);
  }

  /** The next run chooses that stub anew. */
  @Override
  public Value vary(Chooser chooser) {
    return parts.isEmpty() ? null : withoutPart(chooser.random().nextInt(parts.size()));
  }

  @Override
  public List<Value> simpler() {
    List<Value> optional = new ArrayList<>(parts);
    optional.removeIf(it -> ((Stub) it).isColumn());
    List<Value> simpler = new ArrayList<>();
    if (optional.size() > 1) {
      List<Value> rest = new ArrayList<>(parts);
      rest.removeAll(optional);
      simpler.add(with(rest));
    }
    optional.forEach(stub -> simpler.add(withoutPart(parts.indexOf(stub))));
    return simpler;
  }

  @Override
  public int weight() {
    return id == LOCAL ? 6 : 0;
  }
}
