package burnish.compare;

import burnish.probe.Varying;
import burnish.shared.Channel;
import burnish.shared.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Answers each request with whether two versions of the project's classes behave alike. */
public final class CompareServer {
  private CompareServer() {}

  public static void serve() throws IOException {
    Channel channel = new Channel();
    Console.install();
    Varying.stopClock();
    while (true) {
      channel.send(answer(channel.next()));
    }
  }

  private static Object answer(Request request) {
    try {
      long millis = request.number("millis");
      boolean isOfFix = request.text("inputs").equals("ordinary");
      return new Comparison(edition(request, "old"), edition(request, "new"), millis, isOfFix)
          .answer();
    } catch (RuntimeException | Error failure) {
      return Comparison.failed(
          failure + " at " + Arrays.stream(failure.getStackTrace()).findFirst().orElse(null));
    }
  }

  private static Edition edition(Request request, String which) {
    List<Change> changes = new ArrayList<>();
    request.objects("changes").forEach(json -> changes.add(new Change(json, which + "_lines")));
    return new Edition(request.files(which), request.files("tests"), changes);
  }
}
