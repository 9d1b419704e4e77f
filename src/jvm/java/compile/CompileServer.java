package burnish.compile;

import burnish.shared.Channel;
import burnish.shared.Json;
import burnish.shared.Request;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** The JVM that compiles. It never runs a test. */
public final class CompileServer {
  /** Each holds its jars open. */
  private static final int WARM_COMPILATIONS = 8;

  private CompileServer() {}

  public static void serve() throws IOException {
    Channel channel = new Channel();
    Map<String, Compilation> compilations = new HashMap<>();
    Deque<Compilation> warm = new ArrayDeque<>();
    while (true) {
      Request request = channel.next();
      String id = request.text("id");
      try {
        if (request.flag("open")) {
          compilations.put(id, new Compilation(request));
        }
        Compilation compilation = compilations.get(id);
        warm.remove(compilation);
        warm.addFirst(compilation);
        if (warm.size() > WARM_COMPILATIONS) {
          warm.removeLast().cool();
        }
        Object answer =
            request.flag("open")
                ? compilation.open(request.text("built"))
                : request.flag("doclint") ? compilation.doclint(request) : compilation.update(request);
        channel.send(Json.object("compiled", answer));
      } catch (Refusal refusal) {
        channel.send(Json.object("refused", refusal.reasons));
      }
    }
  }
}
