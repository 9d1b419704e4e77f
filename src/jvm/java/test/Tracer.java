package burnish.test;

import burnish.boot.Probes;
import java.io.File;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;

/**
 * Tells which probes each test would hit if it ran alone. A static initialiser runs only for the
 * first test that needs it, so its probes are kept apart, and go to all that use its class.
 */
final class Tracer implements Consumer<String> {
  private static final char BEGINS = '<';
  private static final char ENDS = '>';
  private static final char USES = '=';

  private final UnitLoader loader;
  private final List<File> production;
  private final Statics statics;
  private final Map<String, Trace> initialisers = new HashMap<>();
  /** The running initialisers, innermost first, and last the test. */
  private final Deque<Trace> open = new ArrayDeque<>();

  static final class Trace {
    private final Map<String, BitSet> probes = new HashMap<>();
    private final Set<String> used = new HashSet<>();
  }

  Tracer(UnitLoader loader, List<File> production, Statics statics) {
    this.loader = loader;
    this.production = production;
    this.statics = statics;
    open.push(new Trace());
  }

  /** Makes a method of the class {@code self} send the events that {@link #accept} takes. */
  static MethodVisitor telling(MethodVisitor next, String self, String method) {
    boolean initialises = method.equals("<clinit>");
    return new MethodVisitor(Opcodes.ASM9, next) {
      @Override
      public void visitCode() {
        super.visitCode();
        if (initialises) {
          tell(BEGINS, self);
        }
      }

      @Override
      public void visitInsn(int opcode) {
        if (initialises && opcode == Opcodes.RETURN) {
          tell(ENDS, self);
        }
        super.visitInsn(opcode);
      }

      @Override
      public void visitFieldInsn(int opcode, String owner, String name, String type) {
        super.visitFieldInsn(opcode, owner, name, type);
        boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
        if (isStatic && !owner.equals(self) && !owner.startsWith("java/")) {
          tell(USES, owner);
        }
      }

      @Override
      public void visitMaxs(int stack, int locals) {
        super.visitMaxs(stack + 1, locals);
      }

      private void tell(char event, String type) {
        super.visitLdcInsn(event + type.replace('/', '.'));
        super.visitMethodInsn(Opcodes.INVOKESTATIC, "burnish/boot/Probes", "tell", "(Ljava/lang/String;)V", false);
      }
    };
  }

  @Override
  public synchronized void accept(String event) {
    String name = event.substring(1);
    if (event.charAt(0) == USES) {
      open.peek().used.add(name);
      return;
    }
    drain();
    if (event.charAt(0) == BEGINS) {
      open.peek().used.add(name);
      open.push(initialisers.computeIfAbsent(name, it -> new Trace()));
    } else {
      // Those inside it that are still open have thrown.
      while (open.contains(initialisers.get(name))) {
        open.pop();
      }
      statics.initialised(name);
    }
  }

  /** What ran since the last cut. */
  synchronized Trace cut() {
    drain();
    Trace test = open.getLast();
    open.clear();
    open.push(new Trace());
    return test;
  }

  /** By production class, with the initialisers that the traces need. */
  synchronized Map<String, Iterable<Integer>> probesOf(Trace... traces) {
    Map<String, BitSet> all = new HashMap<>();
    Set<String> seen = new HashSet<>();
    Deque<Trace> waiting = new ArrayDeque<>();
    for (Trace trace : traces) {
      waiting.add(trace);
    }
    while (!waiting.isEmpty()) {
      Trace trace = waiting.pop();
      trace.probes.forEach((name, hits) -> all.computeIfAbsent(name, it -> new BitSet()).or(hits));
      for (String name : trace.used) {
        if (seen.add(name) && initialisers.containsKey(name)) {
          waiting.add(initialisers.get(name));
        }
      }
    }
    Map<String, Iterable<Integer>> listed = new TreeMap<>();
    all.forEach((name, hits) -> listed.put(name, () -> hits.stream().iterator()));
    listed.keySet().removeIf(name -> !production.contains(loader.loaded.get(name).folder));
    return listed;
  }

  private void drain() {
    Trace trace = open.peek();
    loader.loaded.forEach(
        (name, probed) -> {
          boolean[] probes = Probes.LINES.get(probed.id);
          for (int i = 0; probes != null && i < probes.length; i++) {
            if (probes[i]) {
              probes[i] = false;
              trace.used.add(name);
              trace.probes.computeIfAbsent(name, it -> new BitSet()).set(i);
            }
          }
        });
  }
}
