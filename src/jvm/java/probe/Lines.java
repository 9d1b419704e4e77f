package burnish.probe;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.LabelNode;
import org.jacoco.cli.internal.asm.tree.MethodNode;
import org.jacoco.cli.internal.core.internal.flow.LabelFlowAnalyzer;
import org.jacoco.cli.internal.core.internal.flow.LabelInfo;

/**
 * Where lines count as run. JaCoCo has probes where paths join, before a line with a call, and at
 * exits. A line counts once a probe after it is passed, so one that an exception leaves does not.
 */
final class Lines {
  /** What counts on arriving at a label from above, or at an exit. */
  final Map<AbstractInsnNode, Set<Integer>> before = new LinkedHashMap<>();

  private final Map<AbstractInsnNode, Set<Integer>> atJumps = new HashMap<>();
  private final Map<LabelNode, Set<Integer>> carried = new HashMap<>();

  Lines(MethodNode method, Written written) {
    LabelFlowAnalyzer.markLabels(method);
    Set<Integer> pending = new TreeSet<>();
    Set<LabelNode> passed = new HashSet<>();
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LabelNode) {
        passed.add((LabelNode) node);
        if (LabelInfo.needsProbe(((LabelNode) node).getLabel())) {
          before.put(node, pending);
          pending = new TreeSet<>();
        }
        pending.addAll(carried.getOrDefault(node, Collections.emptySet()));
      } else if (written.has(node)) {
        pending.add(written.line(node));
      }
      int opcode = node.getOpcode();
      for (LabelNode target : Code.targets(node)) {
        Set<Integer> lines = new TreeSet<>(pending);
        atJumps.put(node, lines);
        if (!LabelInfo.isMultiTarget(target.getLabel()) && !passed.contains(target)) {
          carried.put(target, lines);
        }
      }
      boolean exits = Code.isReturn(opcode) || opcode == Opcodes.ATHROW;
      if (exits) {
        before.put(node, pending);
      }
      if (exits || opcode == Opcodes.GOTO || Code.isSwitch(node)) {
        pending = new TreeSet<>();
      }
    }
  }

  /** What counts when that jump goes to that target. */
  Set<Integer> onEdge(AbstractInsnNode jump, LabelNode target) {
    return carried.containsKey(target) ? Collections.emptySet() : atJumps.get(jump);
  }
}
