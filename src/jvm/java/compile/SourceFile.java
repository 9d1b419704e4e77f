package burnish.compile;

import burnish.shared.Json;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** What a source file says and its classes don't. Read before any processor rewrites the tree. */
final class SourceFile {
  /** Every name that it uses. */
  final Set<String> words = new HashSet<>();
  /** A digest of its text without the bodies of methods. */
  final String outline;

  private final List<Written> annotations = new ArrayList<>();
  private final List<Object> maybeDead = new ArrayList<>();
  private CompilationUnitTree unit;

  private static final class Written {
    TreePath path;
    String place;
    String type;
    String arguments;
  }

  SourceFile(CompilationUnitTree unit, Trees trees) {
    this.unit = unit;
    Reader reader = new Reader(trees);
    reader.scan(unit, null);
    outline = Digests.of(reader.kept.append(reader.text, reader.at, reader.text.length()).toString());
  }

  /** The compiler has resolved one top-level class, and is about to rewrite it. */
  void analysed(TypeElement analysed, Trees trees) {
    for (Written annotation : annotations) {
      Element type = annotation.path == null ? null : trees.getElement(annotation.path);
      if (type instanceof TypeElement) {
        annotation.type = ((TypeElement) type).getQualifiedName().toString();
        annotation.path = null;
      }
    }
    for (Tree type : unit.getTypeDecls()) {
      if (type instanceof ClassTree
          && analysed != null
          && ((ClassTree) type).getSimpleName().contentEquals(analysed.getSimpleName())) {
        new DeadCode(unit, trees, maybeDead).scan(new TreePath(new TreePath(unit), type), null);
      }
    }
  }

  void finish() {
    unit = null;
    annotations.forEach(annotation -> annotation.path = null);
  }

  Object facts() {
    List<String> lines = new ArrayList<>();
    annotations.forEach(it -> lines.add(it.place + ": @" + it.type + "(" + it.arguments + ")"));
    Collections.sort(lines);
    return Json.object("annotations", lines, "maybe_dead", maybeDead);
  }

  /** Names neither locals nor parameters, which may be renamed. */
  static String place(TreePath path) {
    if (path.getParentPath() == null) {
      return "";
    }
    Tree tree = path.getLeaf();
    Tree parent = path.getParentPath().getLeaf();
    String around = place(path.getParentPath());
    if (tree instanceof ClassTree) {
      return around + (around.isEmpty() ? "" : ".") + ((ClassTree) tree).getSimpleName();
    }
    if (tree instanceof MethodTree) {
      String types =
          ((MethodTree) tree)
              .getParameters().stream()
                  .map(it -> String.valueOf(it.getType()).replaceAll("(\\w+\\.)+(?=\\w)", ""))
                  .collect(Collectors.joining(", "));
      return around + "." + ((MethodTree) tree).getName() + "(" + types + ")";
    }
    if (tree instanceof VariableTree && parent instanceof ClassTree) {
      return around + "." + ((VariableTree) tree).getName();
    }
    if (tree instanceof VariableTree && parent instanceof MethodTree) {
      return around + " parameter " + (((MethodTree) parent).getParameters().indexOf(tree) + 1);
    }
    return parent instanceof MethodTree && tree.getKind() == Tree.Kind.BLOCK ? around + " body" : around;
  }

  private final class Reader extends TreePathScanner<Void, Void> {
    final StringBuilder kept = new StringBuilder();
    final String text;
    int at;
    private final Trees trees;

    Reader(Trees trees) {
      this.trees = trees;
      try {
        text = unit.getSourceFile().getCharContent(true).toString();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void nothing) {
      words.add(tree.getName().toString().intern());
      return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void nothing) {
      words.add(tree.getIdentifier().toString().intern());
      return super.visitMemberSelect(tree, nothing);
    }

    @Override
    public Void visitMethod(MethodTree tree, Void nothing) {
      if (tree.getBody() != null) {
        int start = (int) trees.getSourcePositions().getStartPosition(unit, tree.getBody());
        int end = (int) trees.getSourcePositions().getEndPosition(unit, tree.getBody());
        if (at <= start && start <= end && end <= text.length()) {
          kept.append(text, at, start);
          at = end;
        }
      }
      return super.visitMethod(tree, nothing);
    }

    @Override
    public Void visitAnnotation(AnnotationTree tree, Void nothing) {
      Written annotation = new Written();
      annotation.path = new TreePath(getCurrentPath(), tree.getAnnotationType());
      annotation.place = place(getCurrentPath());
      annotation.type = tree.getAnnotationType().toString();
      annotation.arguments = tree.getArguments().toString();
      annotations.add(annotation);
      return super.visitAnnotation(tree, nothing);
    }
  }
}
