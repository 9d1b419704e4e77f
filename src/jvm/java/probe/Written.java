package burnish.probe;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.LineNumberNode;
import org.jacoco.cli.internal.asm.tree.MethodNode;
import org.jacoco.cli.internal.core.internal.analysis.filter.Filters;
import org.jacoco.cli.internal.core.internal.analysis.filter.IFilterContext;
import org.jacoco.cli.internal.core.internal.analysis.filter.IFilterOutput;
import org.jacoco.cli.internal.core.internal.analysis.filter.KotlinSMAP;
import org.jacoco.cli.internal.core.internal.analysis.filter.Replacements;

/** Which instructions of a method a person wrote, by JaCoCo's filters, and on which lines. */
final class Written implements IFilterOutput {
  private final Set<AbstractInsnNode> ignored = new HashSet<>();
  private final Map<AbstractInsnNode, AbstractInsnNode> copies = new HashMap<>();
  private final Map<AbstractInsnNode, Integer> lines = new HashMap<>();

  Written(ClassFacts owner, MethodNode method) {
    int line = 0;
    for (AbstractInsnNode node : method.instructions) {
      line = node instanceof LineNumberNode ? ((LineNumberNode) node).line : line;
      lines.put(node, line);
    }
    if (method.instructions.size() > 0) {
      Filters.all().filter(method, new Context(owner), this);
    }
  }

  boolean has(AbstractInsnNode node) {
    return node.getOpcode() >= 0 && lines.containsKey(node) && !ignored.contains(node);
  }

  /** 0 in a class without line numbers. */
  int line(AbstractInsnNode node) {
    return lines.getOrDefault(node, 0);
  }

  /** The same for all copies of an instruction in a {@code finally} block. */
  AbstractInsnNode original(AbstractInsnNode node) {
    AbstractInsnNode found = node;
    while (copies.containsKey(found)) {
      found = copies.get(found);
    }
    return found;
  }

  @Override
  public void ignore(AbstractInsnNode from, AbstractInsnNode to) {
    for (AbstractInsnNode node = from; node != null && node != to; node = node.getNext()) {
      ignored.add(node);
    }
    ignored.add(to);
  }

  @Override
  public void merge(AbstractInsnNode one, AbstractInsnNode other) {
    if (original(one) != original(other)) {
      copies.put(original(other), original(one));
    }
  }

  /** A branch that is replaced leads to ignored code, and is known by that. */
  @Override
  public void replaceBranches(AbstractInsnNode source, Replacements replacements) {}

  private static final class Context implements IFilterContext {
    private final ClassFacts facts;

    Context(ClassFacts facts) {
      this.facts = facts;
    }

    @Override
    public String getClassName() {
      return facts.name.replace('.', '/');
    }

    @Override
    public String getSuperClassName() {
      return facts.superclass.replace('.', '/');
    }

    @Override
    public Set<String> getClassAnnotations() {
      return facts.annotations;
    }

    @Override
    public Set<String> getClassAttributes() {
      return Collections.emptySet();
    }

    @Override
    public int getClassAccess() {
      return facts.access;
    }

    @Override
    public String getSourceFileName() {
      return null;
    }

    @Override
    public KotlinSMAP getKotlinSMAP() {
      return null;
    }
  }
}
