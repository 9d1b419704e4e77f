package burnish.shared;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Lines of JSON on descriptors 3 and 4, out of the way of the standard streams. */
public final class Channel {
  private final BlockingQueue<String> requests = new LinkedBlockingQueue<>();
  private final OutputStream replies = new FileOutputStream("/dev/fd/4", true);

  public Channel() throws IOException {
    Thread listener = new Thread(this::listen, "burnish-requests");
    listener.setDaemon(true);
    listener.start();
    send("ready");
  }

  /** Ends the JVM when Burnish goes away, even while a test hangs. */
  private void listen() {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/3"), UTF_8))) {
      lines.lines().forEach(requests::add);
    } catch (IOException e) {
      e.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  public Request next() {
    while (true) {
      try {
        return new Request(requests.take());
      } catch (InterruptedException leftByATest) {
        continue;
      }
    }
  }

  public synchronized void send(Object reply) {
    StringBuilder line = new StringBuilder();
    Json.write(reply, line);
    try {
      replies.write(line.append('\n').toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
