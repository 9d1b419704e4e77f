package burnish.values;

import burnish.shared.Json;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A lambda that returns its part. With none it returns its first argument, or nothing. */
public final class Lambda extends Value {
  private final Signature method;

  /** `method` is the interface's only abstract one. */
  public Lambda(Signature method, Value... body) {
    super(method.owner, body);
    this.method = method;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    Object result = parts.isEmpty() ? null : run.get(parts.get(0));
    InvocationHandler handler =
        (self, called, arguments) -> {
          if (called.isDefault()) {
            return callDefault(run, self, called, arguments);
          }
          if (called.getDeclaringClass() != Object.class) {
            tell(run, called, arguments == null ? new Object[0] : arguments);
            return echoes() ? arguments[0] : result;
          }
          return arguments == null ? called.invoke(new Object()) : (Object) (self == arguments[0]);
        };
    return Proxy.newProxyInstance(
        run.realm.loader, new Class<?>[] {run.realm.type(type.raw)}, handler);
  }

  /** One that gives a value is taken for a pure function, however often it is asked. */
  private void tell(Run run, Method called, Object[] arguments) {
    CallListener listener = (CallListener) run.notes.get(CallListener.class);
    if (listener == null || method.result.raw != void.class) {
      return;
    }
    long rank = 0;
    for (Value value : run.plan.values()) {
      if (value == this) {
        break;
      }
      rank += value instanceof Lambda && value.type.raw == type.raw ? 1 : 0;
    }
    listener.called(type.raw, rank, called, arguments);
  }

  private static Object callDefault(Run run, Object self, Method called, Object[] arguments)
      throws Throwable {
    try {
      return InvocationHandler.class
          .getMethod("invokeDefault", Object.class, Method.class, Object[].class)
          .invoke(null, self, called, arguments);
    } catch (InvocationTargetException wrapped) {
      if (wrapped.getCause() instanceof IllegalAccessException) {
        run.spoil();
      }
      throw wrapped.getCause();
    } catch (NoSuchMethodException beforeJava16) {
      run.spoil();
      throw new UnsupportedOperationException(beforeJava16);
    }
  }

  private boolean echoes() {
    return parts.isEmpty() && method.result.raw != void.class;
  }

  @Override
  protected Object write(Script script) {
    List<Map<String, Object>> parameters = new ArrayList<>();
    for (int i = 0; i < method.parameters.size(); i++) {
      parameters.add(script.variable(method.parameters.get(i), method.names.get(i)));
    }
    Object body = echoes() ? Script.use(parameters.get(0)) : null;
    if (!parts.isEmpty()) {
      body = parts.get(0).isConstant() ? script.of(parts.get(0)) : script.named(parts.get(0));
    }
    return Json.object("kind", "lambda", "parameters", parameters, "body", body);
  }

  @Override
  protected String label() {
    return "->";
  }

  @Override
  public Value with(List<Value> others) {
    return new Lambda(method, others.toArray(new Value[0]));
  }

  @Override
  public Ty slot(int part) {
    return method.result;
  }
}
