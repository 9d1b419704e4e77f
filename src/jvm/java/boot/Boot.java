package burnish.boot;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** Starts the worker in a loader of its own, so that the project sees neither it nor JaCoCo. */
public final class Boot {
  private Boot() {}

  /** Takes the worker's folder, JaCoCo's jar and the class to run. */
  public static void main(String[] arguments) throws Exception {
    URL[] path = {new File(arguments[0]).toURI().toURL(), new File(arguments[1]).toURI().toURL()};
    ClassLoader hidden = new URLClassLoader(path, Boot.class.getClassLoader());
    hidden.loadClass(arguments[2]).getMethod("serve").invoke(null);
  }
}
