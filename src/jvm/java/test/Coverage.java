package burnish.test;

import burnish.boot.Probes;
import burnish.shared.Json;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.ClassWriter;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.core.analysis.Analyzer;
import org.jacoco.cli.internal.core.analysis.IClassCoverage;
import org.jacoco.cli.internal.core.data.ExecutionData;
import org.jacoco.cli.internal.core.data.ExecutionDataStore;
import org.jacoco.cli.internal.core.instr.Instrumenter;

/** Records lines with JaCoCo, and entries into methods by itself, as JaCoCo misses what throws. */
final class Coverage {
  private static final String PROBES = "burnish/boot/Probes";

  private final Map<String, Probed> cache = new HashMap<>();
  /** The probes of earlier units' classes, for as long as something holds on to those. */
  private final Map<boolean[], String> retired = new WeakHashMap<>();
  /** By JaCoCo's class id. */
  private final Map<Long, String> names = new HashMap<>();

  /** Whether classes tell {@link Tracer} when they are initialised, and whose statics they use. */
  private final boolean tells;

  private int methodCount;

  Coverage(boolean tells) {
    this.tells = tells;
  }

  /** One version of a class. */
  static final class Probed {
    final Map<String, Integer> methods = new HashMap<>();
    File folder;
    byte[] original;
    byte[] bytes;
    long id;
  }

  synchronized Probed probed(File folder, String name, byte[] original) {
    Probed known = cache.get(name);
    if (known != null && known.folder.equals(folder) && Arrays.equals(known.original, original)) {
      return known;
    }
    Probed probed = new Probed();
    probed.folder = folder;
    probed.original = original;
    try {
      probed.bytes = withEntries(withLines(probed, name), probed);
    } catch (IOException | RuntimeException tooLarge) {
      // It runs unwatched: no line of it counts as run, and every method as entered.
      probed.bytes = original;
    }
    cache.put(name, probed);
    names.put(probed.id, name);
    return probed;
  }

  private static byte[] withLines(Probed probed, String name) throws IOException {
    Instrumenter jacoco =
        new Instrumenter(
            (id, className, count, code) -> {
              probed.id = id;
              code.visitLdcInsn(id);
              code.visitLdcInsn(count);
              code.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, "lines", "(JI)[Z", false);
              return 3;
            });
    return jacoco.instrument(probed.original, name);
  }

  private byte[] withEntries(byte[] bytes, Probed probed) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    ClassVisitor adder =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, type, generic, thrown);
            return new MethodVisitor(api, tells ? Tracer.telling(next, reader.getClassName(), name) : next) {
              @Override
              public void visitCode() {
                super.visitCode();
                super.visitLdcInsn(number(probed, name + type));
                super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, "enter", "(I)V", false);
              }

              @Override
              public void visitMaxs(int stack, int locals) {
                super.visitMaxs(Math.max(stack, 1), locals);
              }
            };
          }
        };
    reader.accept(adder, 0);
    return writer.toByteArray();
  }

  private int number(Probed probed, String method) {
    if (methodCount % Probes.PAGE == 0) {
      Probes.ENTERED[methodCount / Probes.PAGE] = new boolean[Probes.PAGE];
    }
    probed.methods.put(method, methodCount);
    return methodCount++;
  }

  synchronized void begin() {
    Probes.LINES.forEach((id, probes) -> retired.put(probes, names.get(id)));
    Probes.LINES.clear();
    retired.keySet().forEach(probes -> Arrays.fill(probes, false));
    for (int page = 0; page * Probes.PAGE < methodCount; page++) {
      Arrays.fill(Probes.ENTERED[page], false);
    }
  }

  /** A class of an earlier unit that a library kept and ran, perhaps for the new one, or null. */
  synchronized String staleClass() {
    for (Map.Entry<boolean[], String> earlier : retired.entrySet()) {
      boolean[] probes = earlier.getKey();
      for (int i = 0; probes != null && i < probes.length; i++) {
        if (probes[i]) {
          return String.valueOf(earlier.getValue());
        }
      }
    }
    return null;
  }

  Object reach(UnitLoader loader) throws IOException {
    List<Object> classes = new ArrayList<>();
    for (Map.Entry<String, Probed> entry : loader.loaded.entrySet()) {
      Probed probed = entry.getValue();
      List<String> entered = new ArrayList<>();
      probed.methods.forEach(
          (method, number) -> {
            if (Probes.ENTERED[number / Probes.PAGE][number % Probes.PAGE]) {
              entered.add(method);
            }
          });
      List<Integer> lines = new ArrayList<>();
      List<Integer> partly = new ArrayList<>();
      analyse(entry.getKey(), probed, lines, partly);
      classes.add(
          Json.object(
              "folder", probed.folder,
              "name", entry.getKey(),
              "entered", probed.bytes == probed.original ? null : entered,
              "probes", hits(Probes.LINES.getOrDefault(probed.id, new boolean[0])),
              "lines", lines,
              "partly", partly));
    }
    return Json.object("loaded", classes, "read", new ArrayList<>(loader.read));
  }

  private static List<Integer> hits(boolean[] probes) {
    return IntStream.range(0, probes.length).filter(i -> probes[i]).boxed().collect(Collectors.toList());
  }

  private static void analyse(String name, Probed probed, List<Integer> lines, List<Integer> partly)
      throws IOException {
    boolean[] probes = Probes.LINES.get(probed.id);
    if (probes != null) {
      ExecutionDataStore store = new ExecutionDataStore();
      store.put(new ExecutionData(probed.id, name.replace('.', '/'), probes));
      new Analyzer(store, it -> addLines(it, lines, partly)).analyzeClass(probed.original, name);
    }
  }

  private static void addLines(IClassCoverage covered, List<Integer> lines, List<Integer> partly) {
    for (int line = covered.getFirstLine(); line > 0 && line <= covered.getLastLine(); line++) {
      if (covered.getLine(line).getInstructionCounter().getCoveredCount() > 0) {
        lines.add(line);
        if (covered.getLine(line).getInstructionCounter().getMissedCount() > 0) {
          partly.add(line);
        }
      }
    }
  }
}
