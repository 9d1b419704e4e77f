package burnish.test;

import burnish.shared.Json;
import burnish.shared.Request;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.core.analysis.Analyzer;
import org.jacoco.cli.internal.core.analysis.CoverageBuilder;
import org.jacoco.cli.internal.core.analysis.IClassCoverage;
import org.jacoco.cli.internal.core.analysis.ILine;
import org.jacoco.cli.internal.core.analysis.IMethodCoverage;
import org.jacoco.cli.internal.core.analysis.ISourceFileCoverage;
import org.jacoco.cli.internal.core.analysis.ISourceNode;
import org.jacoco.cli.internal.core.data.ExecutionData;
import org.jacoco.cli.internal.core.data.ExecutionDataStore;
import org.jacoco.cli.internal.core.internal.data.CRC64;
import org.jacoco.cli.internal.core.internal.flow.ClassProbesAdapter;
import org.jacoco.cli.internal.core.internal.flow.ClassProbesVisitor;
import org.jacoco.cli.internal.core.internal.flow.MethodProbesVisitor;

/** Has JaCoCo say what the probes of one class mean, so that its filters apply as in a report. */
final class ProbeReader {
  private final byte[] bytes;
  private final ClassReader reader;
  /** By name and descriptor. */
  private final Map<String, List<Integer>> probesOfMethod = new HashMap<>();

  private List<Integer> current;
  private int count;

  private ProbeReader(File file) throws IOException {
    bytes = Files.readAllBytes(file.toPath());
    reader = new ClassReader(bytes);
    ClassProbesVisitor methods =
        new ClassProbesVisitor() {
          @Override
          public MethodProbesVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
            current = probesOfMethod.computeIfAbsent(name + type, it -> new ArrayList<>());
            return null;
          }

          @Override
          public void visitTotalProbeCount(int total) {
            count = total;
          }
        };
    ClassProbesAdapter numberer =
        new ClassProbesAdapter(methods, false) {
          @Override
          public int nextId() {
            int probe = super.nextId();
            current.add(probe);
            return probe;
          }
        };
    reader.accept(numberer, 0);
  }

  static Object answer(Request request) throws IOException {
    List<File> files = request.files("classes");
    if (request.text("ask").equals("meanings")) {
      return new ProbeReader(files.get(0)).meanings();
    }
    CoverageBuilder report = new CoverageBuilder();
    List<String> hits = request.texts("probes");
    for (int i = 0; i < files.size(); i++) {
      ProbeReader type = new ProbeReader(files.get(i));
      boolean[] probes = new boolean[type.count];
      for (String probe : hits.get(i).split(" ")) {
        if (!probe.isEmpty() && Integer.parseInt(probe) < probes.length) {
          probes[Integer.parseInt(probe)] = true;
        }
      }
      type.analyse(probes, report);
    }
    List<Object> lines = new ArrayList<>();
    for (ISourceFileCoverage source : report.getSourceFiles()) {
      for (int number : linesOf(source)) {
        ILine line = source.getLine(number);
        lines.add(
            Json.object(
                "line", number,
                "is_covered", line.getInstructionCounter().getCoveredCount() > 0,
                "branches", line.getBranchCounter().getTotalCount(),
                "branches_covered", line.getBranchCounter().getCoveredCount()));
      }
    }
    return lines;
  }

  /** For each probe, what it covers alone. Methods don't affect each other, so they go abreast. */
  private Object meanings() throws IOException {
    Object nothing = Json.object("lines", Collections.emptyList(), "is_branch", false);
    List<Object> meanings = new ArrayList<>(Collections.nCopies(count, nothing));
    int most = probesOfMethod.values().stream().mapToInt(List::size).max().orElse(0);
    for (int turn = 0; turn < most; turn++) {
      boolean[] probes = new boolean[count];
      for (List<Integer> own : probesOfMethod.values()) {
        if (turn < own.size()) {
          probes[own.get(turn)] = true;
        }
      }
      CoverageBuilder report = new CoverageBuilder();
      analyse(probes, report);
      for (IClassCoverage type : report.getClasses()) {
        for (IMethodCoverage method : type.getMethods()) {
          List<Integer> own = probesOfMethod.get(method.getName() + method.getDesc());
          if (turn < own.size()) {
            List<Integer> lines = linesOf(method);
            lines.removeIf(line -> method.getLine(line).getInstructionCounter().getCoveredCount() == 0);
            boolean isBranch = method.getBranchCounter().getCoveredCount() > 0;
            meanings.set(own.get(turn), Json.object("lines", lines, "is_branch", isBranch));
          }
        }
      }
    }
    return meanings;
  }

  private void analyse(boolean[] probes, CoverageBuilder report) throws IOException {
    ExecutionDataStore store = new ExecutionDataStore();
    store.put(new ExecutionData(CRC64.classId(bytes), reader.getClassName(), probes));
    new Analyzer(store, report).analyzeClass(bytes, reader.getClassName());
  }

  /** Those with code. */
  private static List<Integer> linesOf(ISourceNode node) {
    List<Integer> lines = new ArrayList<>();
    for (int line = node.getFirstLine(); line > 0 && line <= node.getLastLine(); line++) {
      if (node.getLine(line).getInstructionCounter().getTotalCount() > 0) {
        lines.add(line);
      }
    }
    return lines;
  }
}
