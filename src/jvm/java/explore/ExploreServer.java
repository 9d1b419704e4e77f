package burnish.explore;

import burnish.shared.Channel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** The JVM that searches for tests. Its class path holds the module's libraries. */
public final class ExploreServer {
  private ExploreServer() {}

  public static void serve() throws IOException {
    Channel channel = new Channel();
    silence();
    while (true) {
      channel.send(new Exploration(new Quest(channel.next())).answer());
    }
  }

  /** Thousands of runs may print, and none may wait for input. */
  private static void silence() {
    OutputStream nowhere =
        new OutputStream() {
          @Override
          public void write(int ignored) {}

          @Override
          public void write(byte[] ignored, int offset, int length) {}
        };
    System.setOut(new PrintStream(nowhere));
    System.setErr(new PrintStream(nowhere));
    System.setIn(new ByteArrayInputStream(new byte[0]));
  }
}
