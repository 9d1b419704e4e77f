package burnish.values;

import burnish.shared.Json;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A `new`, or a call of a method. Its parts are the receiver, if any, and the arguments. */
public final class Call extends Value {
  public final Signature signature;

  public Call(Signature signature, List<Value> parts) {
    super(signature.result, parts);
    this.signature = signature;
  }

  /** Null for a constructor or a static method. */
  public Value receiver() {
    return signature.hasReceiver() ? parts.get(0) : null;
  }

  public List<Value> arguments() {
    return parts.subList(first(), parts.size());
  }

  private int first() {
    return signature.hasReceiver() ? 1 : 0;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    Object target = signature.hasReceiver() ? run.get(parts.get(0)) : null;
    Object[] arguments = new Object[parts.size() - first()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = run.get(parts.get(first() + i));
    }
    Executable member = run.realm.member(signature.member);
    if (target == null && signature.hasReceiver()) {
      throw new NullPointerException("no receiver");
    }
    run.entering(this);
    try {
      return member instanceof Method
          ? ((Method) member).invoke(target, arguments)
          : ((Constructor<?>) member).newInstance(arguments);
    } catch (InvocationTargetException wrapped) {
      run.threw(this);
      throw wrapped.getCause();
    }
  }

  @Override
  protected Object write(Script script) {
    Map<String, Object> json;
    if (signature.hasReceiver()) {
      json = Json.object("kind", "call", "target", script.target(parts.get(0)));
    } else if (signature.member instanceof Method) {
      json = Json.object("kind", "static_call", "owner", Ty.of(signature.owner.raw));
    } else {
      json = Json.object("kind", "new", "type", type);
    }
    if (signature.member instanceof Method) {
      json.put("method", signature.name());
    }
    json.put("arguments", Overloads.write(this, script));
    json.put("throws", signature.throwsChecked());
    return json;
  }

  /** Whether javac works its type out from where it stands. */
  public boolean isInferred() {
    Executable member = signature.member;
    if (member instanceof Constructor) {
      return !type.arguments.isEmpty();
    }
    List<Type> own = Arrays.asList(member.getTypeParameters());
    return Generics.mentions(((Method) member).getGenericReturnType(), own::contains);
  }

  @Override
  protected String label() {
    return signature.hasReceiver()
        ? signature.name()
        : signature.owner.raw.getSimpleName() + "." + signature.name();
  }

  @Override
  public Value with(List<Value> others) {
    return new Call(signature, others);
  }

  @Override
  public Ty slot(int part) {
    return part < first() ? signature.owner : signature.parameters.get(part - first());
  }

  @Override
  public String hint(int part) {
    return part < first() ? null : signature.names.get(part - first());
  }

  @Override
  public int weight() {
    return 4
        + (signature.isDeprecated() ? 12 : 0)
        + (signature.isRoundabout() ? 8 : 0)
        + (Scope.isInternal(signature.member) ? 10 : 0);
  }
}
