package burnish.compile;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.JavaFileObject;

/** What one run of the compiler read and wrote. */
final class Pass implements TaskListener {
  /** Marks a resource, so that a processor that writes it can be told from one that reads it. */
  private static final long UNWRITTEN = 1_000_000_000_000L;

  final Map<File, SourceFile> sources = new HashMap<>();
  /** Each class file with its source, or with null if a processor wrote it. */
  final Map<File, File> classes = new HashMap<>();

  boolean processed;
  /** Whether a processor asked for a resource that was there already. */
  boolean metResource;
  /** The first error, or null. */
  String error;

  private final List<String> laterErrors = new ArrayList<>();
  private final Set<File> resources = new HashSet<>();
  private final File output;
  private JavacTask task;

  Pass(File output) {
    this.output = output;
  }

  void listenTo(JavacTask compiler) {
    task = compiler;
    task.addTaskListener(this);
  }

  @Override
  public void started(TaskEvent event) {
    processed |= event.getKind() == TaskEvent.Kind.ANNOTATION_PROCESSING;
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.PARSE) {
      SourceFile source = new SourceFile(event.getCompilationUnit(), Trees.instance(task));
      sources.put(file(event.getSourceFile()), source);
    } else if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getSourceFile() != null) {
      SourceFile source = sources.get(file(event.getSourceFile()));
      if (source != null) {
        source.analysed(event.getTypeElement(), Trees.instance(task));
      }
    }
  }

  void sawOutput(Object[] arguments, Object result) {
    File file = file((FileObject) result);
    if (arguments[2] == JavaFileObject.Kind.CLASS) {
      classes.put(file, arguments[3] instanceof FileObject ? file((FileObject) arguments[3]) : null);
    } else if (arguments[2] != JavaFileObject.Kind.SOURCE && resources.add(file)) {
      metResource |= file.setLastModified(UNWRITTEN);
    }
  }

  /** Whatever processors wrote, but for Java sources and classes. */
  Set<File> resources() {
    resources.removeIf(file -> !file.isFile() || file.lastModified() == UNWRITTEN);
    return resources;
  }

  /** Removes all that it wrote among the classes. */
  void undo() {
    classes.keySet().forEach(File::delete);
    resources().forEach(File::delete);
  }

  /** Lets go of the compiler's trees and symbols. */
  void finish() {
    task = null;
    sources.values().forEach(SourceFile::finish);
    classes.keySet().removeIf(file -> !file.isFile() || !file.toPath().startsWith(output.toPath()));
  }

  void fail(List<Diagnostic<? extends JavaFileObject>> diagnostics, String otherwise) {
    Diagnostic<? extends JavaFileObject> first = null;
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
      if (first == null || rank(diagnostic) > rank(first)) {
        first = diagnostic;
      }
    }
    if (first == null || rank(first) == 0) {
      error = "javac failed: " + otherwise.trim();
      return;
    }
    error = describe(first);
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
      if (diagnostic != first && rank(diagnostic) == rank(first)) {
        laterErrors.add(describe(diagnostic));
      }
    }
  }

  Refusal refusal() {
    List<String> errors = new ArrayList<>(laterErrors);
    errors.add(0, error);
    return new Refusal(errors);
  }

  static String describe(Diagnostic<? extends JavaFileObject> diagnostic) {
    String place = "";
    if (diagnostic.getSource() != null) {
      place = file(diagnostic.getSource()) + ":" + Math.max(1, diagnostic.getLineNumber()) + ": ";
    }
    return place + diagnostic.getMessage(Locale.ROOT);
  }

  /** Under -Werror, the warning says more than the error that follows it. */
  private static int rank(Diagnostic<?> diagnostic) {
    if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
      return "compiler.err.warnings.and.werror".equals(diagnostic.getCode()) ? 1 : 3;
    }
    boolean warns = diagnostic.getKind().name().endsWith("WARNING");
    return warns && diagnostic.getSource() != null ? 2 : 0;
  }

  static File file(FileObject object) {
    boolean plain = "file".equals(object.toUri().getScheme());
    return plain ? new File(object.toUri().normalize()) : new File(object.getName());
  }
}
