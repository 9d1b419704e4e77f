package burnish.mocks;

import burnish.shared.Reflect;
import burnish.values.Scope;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The project's Mockito, in whichever version. It is asked only where no stand-in will do. */
final class Library {
  private final Class<?> mockito;
  private final Class<?> answer;
  private final Object defaults;
  private final Method defaultFor;
  private final Map<Class<?>, Boolean> mockable = new HashMap<>();

  Library(ClassLoader loader) throws ReflectiveOperationException {
    mockito = Class.forName("org.mockito.Mockito", false, loader);
    answer = Class.forName("org.mockito.stubbing.Answer", false, loader);
    Class<?> empty =
        loader.loadClass("org.mockito.internal.stubbing.defaultanswers.ReturnsEmptyValues");
    defaults = empty.getConstructor().newInstance();
    defaultFor = empty.getDeclaredMethod("returnValueFor", Class.class);
    defaultFor.setAccessible(true);
  }

  /** What a call gives that has no stub. */
  Object defaultFor(Class<?> type) throws Exception {
    return type == void.class ? null : Reflect.invoke(defaultFor, defaults, type);
  }

  /** Only some versions can mock a final class, and none a sealed interface. */
  boolean canMock(Class<?> type) {
    return mockable.computeIfAbsent(
        type,
        it -> {
          try {
            mock(it, (self, method, arguments) -> defaultFor(method.getReturnType()));
            return true;
          } catch (Exception | LinkageError refused) {
            return false;
          }
        });
  }

  Object mock(Class<?> type, InvocationHandler handler) throws Exception {
    if (type.isInterface()) {
      ClassLoader loader = Scope.isJdk(type) ? mockito.getClassLoader() : type.getClassLoader();
      return Proxy.newProxyInstance(loader, new Class<?>[] {type}, handler);
    }
    Optional<Understudy> understudy = Scope.isJdk(type) ? Optional.empty() : Understudy.of(type);
    return understudy.isPresent() ? understudy.get().make(handler) : real(type, handler);
  }

  private Object real(Class<?> type, InvocationHandler handler) throws Exception {
    Class<?> invocation = mockito.getClassLoader().loadClass("org.mockito.invocation.Invocation");
    Method mock = invocation.getMethod("getMock");
    Method method = invocation.getMethod("getMethod");
    Method arguments = invocation.getMethod("getRawArguments");
    InvocationHandler forward =
        (self, called, given) ->
            called.getDeclaringClass() == Object.class
                ? called.invoke(handler, given)
                : handler.invoke(
                    mock.invoke(given[0]),
                    (Method) method.invoke(given[0]),
                    (Object[]) arguments.invoke(given[0]));
    Object answering =
        Proxy.newProxyInstance(answer.getClassLoader(), new Class<?>[] {answer}, forward);
    return Reflect.invoke(mockito.getMethod("mock", Class.class, answer), null, type, answering);
  }
}
