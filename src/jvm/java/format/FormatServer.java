package burnish.format;

import burnish.shared.Channel;
import burnish.shared.Json;
import burnish.shared.Request;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;

/** The JVM that runs google-java-format, whose version is only known when it starts. */
public final class FormatServer {
  private static final String PACKAGE = "com.google.googlejavaformat.java.";

  private FormatServer() {}

  public static void serve() throws IOException, ReflectiveOperationException {
    Object formatter =
        formatter(System.getProperty("burnish.formatter"), System.getProperty("burnish.style"));
    // Unlike the command line's steps, this one leaves imports and string literals alone.
    Method format = formatter.getClass().getMethod("formatSource", String.class);
    Channel channel = new Channel();
    while (true) {
      Request request = channel.next();
      try {
        channel.send(Json.object("formatted", format.invoke(formatter, request.text("text"))));
      } catch (InvocationTargetException refusal) {
        Throwable cause = refusal.getCause();
        channel.send(
            Json.object(
                "refused", cause.getMessage() == null ? cause.toString() : cause.getMessage()));
      }
    }
  }

  private static Object formatter(String jar, String styleName)
      throws IOException, ReflectiveOperationException {
    URL[] path = {new File(jar).toURI().toURL()};
    ClassLoader loader = new URLClassLoader(path, ClassLoader.getSystemClassLoader());
    Class<?> options = loader.loadClass(PACKAGE + "JavaFormatterOptions");
    Class<?> builder = loader.loadClass(PACKAGE + "JavaFormatterOptions$Builder");
    Class<?> style = loader.loadClass(PACKAGE + "JavaFormatterOptions$Style");

    Object settings = options.getMethod("builder").invoke(null);
    builder.getMethod("style", style).invoke(settings, style.getField(styleName).get(null));
    for (Method setter : builder.getMethods()) {
      // Old versions lack it.
      if (setter.getName().equals("reorderModifiers")) {
        setter.invoke(settings, false);
      }
    }
    return loader
        .loadClass(PACKAGE + "Formatter")
        .getConstructor(options)
        .newInstance(builder.getMethod("build").invoke(settings));
  }
}
