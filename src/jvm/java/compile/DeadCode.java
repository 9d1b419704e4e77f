package burnish.compile;

import burnish.shared.Json;
import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.List;

/** Finds the lines of which javac may drop code. It marks too many rather than too few. */
final class DeadCode extends TreePathScanner<Void, Void> {
  private final CompilationUnitTree unit;
  private final Trees trees;
  private final List<Object> ranges;

  DeadCode(CompilationUnitTree unit, Trees trees, List<Object> ranges) {
    this.unit = unit;
    this.trees = trees;
    this.ranges = ranges;
  }

  @Override
  public Void visitIf(IfTree tree, Void nothing) {
    if (holdsConstant(tree.getCondition())) {
      mark(mayNotEnd(tree));
    }
    return super.visitIf(tree, nothing);
  }

  @Override
  public Void visitWhileLoop(WhileLoopTree tree, Void nothing) {
    loop(tree.getCondition());
    return super.visitWhileLoop(tree, nothing);
  }

  @Override
  public Void visitDoWhileLoop(DoWhileLoopTree tree, Void nothing) {
    loop(tree.getCondition());
    return super.visitDoWhileLoop(tree, nothing);
  }

  @Override
  public Void visitForLoop(ForLoopTree tree, Void nothing) {
    loop(tree.getCondition());
    return super.visitForLoop(tree, nothing);
  }

  /** What a plain {@code true} or {@code false} would leave dead is an error instead. */
  private void loop(Tree condition) {
    Tree bare = condition instanceof ParenthesizedTree ? ((ParenthesizedTree) condition).getExpression() : condition;
    if (bare != null && bare.getKind() != Tree.Kind.BOOLEAN_LITERAL && holdsConstant(bare)) {
      mark(true);
    }
  }

  @Override
  public Void visitConditionalExpression(ConditionalExpressionTree tree, Void nothing) {
    if (holdsConstant(tree.getCondition())) {
      mark(false);
    }
    return super.visitConditionalExpression(tree, nothing);
  }

  @Override
  public Void visitBinary(BinaryTree tree, Void nothing) {
    if (isShortCircuit(tree) && holdsConstant(tree)) {
      mark(false);
    }
    return super.visitBinary(tree, nothing);
  }

  @Override
  public Void visitAssert(AssertTree tree, Void nothing) {
    if (holdsConstant(tree.getCondition())) {
      mark(false);
    }
    return super.visitAssert(tree, nothing);
  }

  /** The handlers of a block without code are dropped. */
  @Override
  public Void visitTry(TryTree tree, Void nothing) {
    if (tree.getResources().isEmpty() && tree.getBlock().getStatements().isEmpty()) {
      mark(false);
    }
    return super.visitTry(tree, nothing);
  }

  /** Marks the current tree, or the {@code try} around it, or the {@code member} that it is in. */
  private void mark(boolean member) {
    Tree marked = getCurrentPath().getLeaf();
    boolean mayEmptyABlock = marked instanceof IfTree || marked instanceof AssertTree;
    for (TreePath at = getCurrentPath(); !(at.getLeaf() instanceof ClassTree); at = at.getParentPath()) {
      if (member || mayEmptyABlock && at.getLeaf() instanceof TryTree) {
        marked = at.getLeaf();
      }
    }
    long start = trees.getSourcePositions().getStartPosition(unit, marked);
    long end = trees.getSourcePositions().getEndPosition(unit, marked);
    // A tree without an end is one that a processor made.
    if (0 <= start && start <= end) {
      long first = unit.getLineMap().getLineNumber(start);
      ranges.add(Json.object("start", first, "end", unit.getLineMap().getLineNumber(end)));
    }
  }

  /** If so, what follows it may be dead too. */
  private static boolean mayNotEnd(Tree statement) {
    boolean[] found = {false};
    new TreeScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void nothing) {
        String jumps = "RETURN|THROW|BREAK|CONTINUE|YIELD|(DO_)?WHILE_LOOP|FOR_LOOP";
        found[0] |= tree != null && tree.getKind().name().matches(jumps);
        return super.scan(tree, nothing);
      }
    }.scan(statement, null);
    return found[0];
  }

  private static boolean isShortCircuit(Tree tree) {
    return tree.getKind() == Tree.Kind.CONDITIONAL_AND || tree.getKind() == Tree.Kind.CONDITIONAL_OR;
  }

  private static boolean holdsConstant(Tree tree) {
    if (isConstant(tree)) {
      return true;
    }
    if (tree instanceof ParenthesizedTree) {
      return holdsConstant(((ParenthesizedTree) tree).getExpression());
    }
    if (tree.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
      return holdsConstant(((UnaryTree) tree).getExpression());
    }
    if (tree instanceof ConditionalExpressionTree) {
      ConditionalExpressionTree choice = (ConditionalExpressionTree) tree;
      return holdsConstant(choice.getTrueExpression()) || holdsConstant(choice.getFalseExpression());
    }
    if (tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO) {
      // The compiler decides a comparison of null with a literal too.
      BinaryTree test = (BinaryTree) tree;
      return isKnown(test.getLeftOperand()) && isKnown(test.getRightOperand());
    }
    return isShortCircuit(tree)
        && (holdsConstant(((BinaryTree) tree).getLeftOperand())
            || holdsConstant(((BinaryTree) tree).getRightOperand()));
  }

  private static boolean isKnown(Tree tree) {
    return tree.getKind() == Tree.Kind.NULL_LITERAL || isConstant(tree);
  }

  /** The public API hides the values of constant expressions. */
  private static boolean isConstant(Tree tree) {
    try {
      Object type = tree.getClass().getField("type").get(tree);
      Class<?> types = tree.getClass().getField("type").getType();
      return type != null && types.getMethod("constValue").invoke(type) != null;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
