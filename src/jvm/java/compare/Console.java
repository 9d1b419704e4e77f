package burnish.compare;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Takes the place of the standard streams, and keeps the start of what one run prints. */
final class Console extends OutputStream {
  private static final int MOST_BYTES = 4096;
  private static final Console ONLY = new Console();

  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

  private Console() {}

  static void install() {
    System.setOut(new PrintStream(ONLY, true));
    System.setErr(System.out);
  }

  static String during(Runnable run) {
    ONLY.kept.reset();
    run.run();
    // A stack trace names lines, which any patch moves.
    return ONLY.kept.size() == 0
        ? ""
        : ONLY.kept.toString().replaceAll("(?m)^\t+(at|\\.{3}) .*\n?", "");
  }

  @Override
  public void write(int value) {
    if (kept.size() < MOST_BYTES) {
      kept.write(value);
    }
  }
}
