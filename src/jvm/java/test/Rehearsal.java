package burnish.test;

import burnish.boot.Probes;
import burnish.shared.Channel;
import burnish.shared.Json;
import burnish.shared.Reflect;
import burnish.shared.Request;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.Callable;

/** Runs chosen test methods in a chosen order, in one fresh loader, and watches each of them. */
public final class Rehearsal {
  private static boolean isMockitoWarm;
  private static Litter litter;

  final Statics statics;
  final Tracer tracer;
  /** Null unless the tests use it. */
  final Class<?> mockito;

  private final Request request;
  private final UnitLoader loader;

  private Rehearsal(Request request, UnitLoader loader) {
    this.request = request;
    this.loader = loader;
    statics = new Statics(loader);
    tracer = new Tracer(loader, request.files("production_folders"), statics);
    mockito = request.flag("mocks") ? Reflect.find(loader, "org.mockito.Mockito") : null;
  }

  public static void serve() throws IOException {
    Channel channel = new Channel();
    Coverage coverage = new Coverage(true);
    // Probes can't tell tests apart that run at the same time.
    System.setProperty("junit.jupiter.execution.parallel.enabled", "false");
    while (true) {
      Request request = channel.next();
      if (request.text("ask") != null) {
        channel.send(ProbeReader.answer(request));
        continue;
      }
      Surroundings surroundings = new Surroundings(() -> channel.send("flooded"));
      System.setProperty("java.class.path", String.join(File.pathSeparator, request.texts("class_path")));
      coverage.begin();
      try (UnitLoader loader = new UnitLoader(request, coverage)) {
        channel.send(Json.object("finished", new Rehearsal(request, loader).run(channel, coverage, surroundings)));
      }
    }
  }

  private Object run(Channel channel, Coverage coverage, Surroundings surroundings) throws IOException {
    Thread.currentThread().setContextClassLoader(loader);
    Probes.listener = tracer;
    if (mockito != null && !isMockitoWarm) {
      // It takes seconds and writes files, for which no test should get the blame.
      isMockitoWarm = true;
      litter = null;
      tryOnMockito(() -> Reflect.call(mockito, "mock", Runnable.class));
    }
    litter = litter == null ? new Litter(request.files("watched")) : litter;
    if (request.text("zone") != null) {
      TimeZone.setDefault(TimeZone.getTimeZone(request.text("zone")));
      Locale.setDefault(Locale.forLanguageTag(request.text("locale")));
    }
    List<Object> scenes = new ArrayList<>();
    boolean outOfMemory = false;
    for (String scene : request.texts("scenes")) {
      List<String> words = Arrays.asList(scene.split(" "));
      Selection selection = new Selection(request, words.subList(1, words.size()));
      Takes takes = new Takes(this, channel, scenes.size(), words.get(0), selection);
      TestServer.runClass(words.get(0), loader, selection, takes);
      scenes.add(takes.finish());
      outOfMemory |= takes.outOfMemory;
    }
    String stale = coverage.staleClass();
    Probes.listener = event -> {};
    if (mockito != null) {
      // Inline mocks hold on to their loader, and static ones stay in force.
      tryOnMockito(() -> Reflect.call(Reflect.call(mockito, "framework"), "clearInlineMocks"));
    }
    List<String> loaded = new ArrayList<>(loader.loaded.keySet());
    Collections.sort(loaded);
    String left = SpringContexts.close(loader) ? surroundings.restore(loader) : "a Spring context";
    return Json.object(
        "scenes", scenes,
        "loaded", loaded,
        "littered", !request.text("sweep").equals("never") && litter.sweep() != null,
        "stale", stale != null,
        "spoilt", outOfMemory || left != null);
  }

  String sweepAfterTest() throws IOException {
    return request.text("sweep").equals("after_each") ? litter.sweep() : null;
  }

  private static void tryOnMockito(Callable<Object> action) {
    try {
      action.call();
    } catch (Exception | LinkageError tooOldOrBroken) {
      return;
    }
  }
}
