package burnish.values;

import java.lang.reflect.Method;

/**
 * Put in a run's notes under its own class, it hears of each call to a mock but a logger, and to a
 * lambda that returns nothing.
 */
public interface CallListener {
  /** {@code rank} tells apart the stand-ins of one type, from 0. */
  void called(Class<?> type, long rank, Method method, Object[] arguments);
}
