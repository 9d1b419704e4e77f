package burnish.mocks;

import java.lang.reflect.Method;

/** Put in a run's notes under its own class, it hears of each call to a mock but a logger. */
public interface CallListener {
  void called(Class<?> mock, Method method, Object[] arguments);
}
