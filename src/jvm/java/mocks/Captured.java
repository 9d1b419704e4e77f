package burnish.mocks;

import burnish.shared.Json;
import burnish.values.Run;
import burnish.values.Script;
import burnish.values.Ty;
import burnish.values.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** An argument of a mock's last matching call. To use it is to verify that call. */
final class Captured extends Value {
  private final Value mock;
  private final Matchers call;
  private final int times;
  private final int index;

  Captured(Ty type, Value mock, Matchers call, int times, int index) {
    super(type, Verification.uses(mock, call));
    this.mock = mock;
    this.call = call;
    this.times = times;
    this.index = index;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    List<Visit> visits = Puppet.of(mock, run).matching(call);
    if (visits.size() != times) {
      throw new IllegalStateException("wanted " + times + " calls of " + call);
    }
    return run.realm.type(type.boxed().raw).cast(visits.get(times - 1).arguments[index]);
  }

  @Override
  protected Object write(Script script) {
    boolean isNamed = type.raw == call.signature.member.getParameterTypes()[index];
    Map<String, Object> variable = script.variable(type, isNamed ? call.name(index) : null);
    Object written = call.write(mock, script, index, Script.use(variable));
    List<Object> captures = Collections.singletonList(variable);
    script.add(
        Json.object("kind", "verify", "call", written, "times", times, "captures", captures));
    return Script.use(variable);
  }

  @Override
  protected boolean needsName() {
    return true;
  }

  @Override
  protected String label() {
    return "captured " + call;
  }
}
