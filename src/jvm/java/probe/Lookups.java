package burnish.probe;

import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.naming.NoInitialContextException;

/** What instrumented code calls in place of a JNDI look-up whose result it casts. */
public final class Lookups {
  /** Stands in for the directory that a written test installs. */
  public interface Provider {
    /** Null if a test would have nothing under that name. */
    Object find(Context context, String name, Class<?> wanted, Class<?> caller);
  }

  /** Null where no test could install one. */
  public static volatile Provider provider;

  private Lookups() {}

  public static Object lookup(Context context, String name, Class<?> wanted, Class<?> caller)
      throws NamingException {
    Provider current = provider;
    boolean isOurs = current != null && staysInTheJvm(name) && lacksProvider(context);
    Object found = isOurs ? current.find(context, name, wanted, caller) : null;
    if (found != null) {
      return found;
    }
    Guard.forbidOn(context, "InitialContext.lookup");
    return context.lookup(name);
  }

  /** Any other scheme, such as `ldap:`, has a provider of its own, whatever a test installs. */
  private static boolean staysInTheJvm(String name) {
    return name != null && (name.startsWith("java:") || name.indexOf(':') < 0);
  }

  private static boolean lacksProvider(Context context) throws NamingException {
    if (context == null || context.getClass() != InitialContext.class) {
      return false;
    }
    try {
      context.getEnvironment();
      return false;
    } catch (NoInitialContextException none) {
      return true;
    }
  }
}
