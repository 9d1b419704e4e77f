package burnish.compile;

import burnish.shared.Json;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/** One run of javac's doclint over some sources. */
final class Doclint implements TaskListener {
  private static final List<String> FLAWS =
      Arrays.asList(
          "-Xdoclint:reference/private",
          "-Xdoclint:syntax/private",
          "-Xdoclint:html/private",
          "-Xdoclint:accessibility/private");
  private static final List<String> GAPS = Arrays.asList("-Xdoclint:missing/private");

  private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
  /** By the offset at which each starts. */
  private final Map<File, TreeMap<Long, Declaration>> declarations = new HashMap<>();
  /** How many messages came before doclint's. Processors report in the same way as it does. */
  private int earlier = -1;

  private JavacTask task;

  private static final class Declaration {
    String place;
    String comment;
  }

  /** The comments of {@code sources} and their problems. A message doesn't tell its group. */
  static Object check(Javac javac, List<File> sources) throws IOException, Refusal {
    Doclint first = new Doclint();
    List<Object> flaws = first.run(javac, sources, FLAWS);
    List<Object> gaps = new Doclint().run(javac, sources, GAPS);
    List<String> comments = new ArrayList<>();
    first.declarations.values().forEach(all -> all.values().forEach(it -> comments.add(it.comment)));
    comments.removeIf(it -> it == null);
    return Json.object("flaws", flaws, "gaps", gaps, "comments", comments);
  }

  private List<Object> run(Javac javac, List<File> sources, List<String> groups)
      throws IOException, Refusal {
    try {
      task = javac.dryRun(sources, groups, diagnostics);
      task.addTaskListener(this);
      // JDK 8 starts doclint only for a whole compilation.
      task.call();
    } catch (RuntimeException crash) {
      throw new Refusal("javac failed: " + crash);
    }
    List<Object> problems = new ArrayList<>();
    int number = 0;
    for (Diagnostic<? extends JavaFileObject> said : diagnostics.getDiagnostics()) {
      boolean isLate = earlier >= 0 && number++ >= earlier;
      if (isLate && said.getSource() != null && said.getCode().endsWith(".proc.messager")) {
        problems.add(problem(said));
      } else if (said.getKind() == Diagnostic.Kind.ERROR) {
        throw new Refusal(Pass.describe(said));
      }
    }
    if (earlier < 0) {
      throw new Refusal("javac stopped before it read the comments");
    }
    return problems;
  }

  /** A problem lies in a declaration's comment or at its start. */
  private Object problem(Diagnostic<? extends JavaFileObject> said) {
    File file = Pass.file(said.getSource());
    Map.Entry<Long, Declaration> next =
        declarations.getOrDefault(file, new TreeMap<>()).ceilingEntry(said.getStartPosition());
    return Json.object(
        "path", file.getPath(),
        "line", Math.max(1, said.getLineNumber()),
        "message", said.getMessage(Locale.ROOT),
        "place", next == null ? "" : next.getValue().place,
        "comment", next == null ? null : next.getValue().comment);
  }

  @Override
  public void started(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.ANALYZE && earlier < 0) {
      earlier = diagnostics.getDiagnostics().size();
    }
  }

  /** Reads the declarations before Lombok adds its own. */
  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() != TaskEvent.Kind.PARSE) {
      return;
    }
    Trees trees = Trees.instance(task);
    CompilationUnitTree unit = event.getCompilationUnit();
    TreeMap<Long, Declaration> found = new TreeMap<>();
    declarations.put(Pass.file(event.getSourceFile()), found);
    new TreePathScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void nothing) {
        if (tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree) {
          TreePath path = new TreePath(getCurrentPath(), tree);
          Declaration declaration = new Declaration();
          declaration.place = SourceFile.place(path);
          declaration.comment = trees.getDocComment(path);
          found.putIfAbsent(trees.getSourcePositions().getStartPosition(unit, tree), declaration);
        }
        return super.scan(tree, nothing);
      }
    }.scan(new TreePath(unit), null);
  }
}
