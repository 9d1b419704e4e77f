package burnish.probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.InsnList;
import org.jacoco.cli.internal.asm.tree.JumpInsnNode;
import org.jacoco.cli.internal.asm.tree.LabelNode;
import org.jacoco.cli.internal.asm.tree.MethodNode;

/** Finds the goals and mutants of one focused method, and weaves in the calls that trace them. */
final class Tracing {
  private final Focus focus;
  private final MethodFacts facts;
  private final MethodNode method;
  private final Written written;
  private final Lines lines;
  private final Map<Integer, Integer> lineGoals = new HashMap<>();
  private final Map<String, Integer> ordinals = new HashMap<>();

  /** By an original instruction and a role, so that its copies share goals and mutants. */
  private final Map<List<Object>, Integer> shared = new HashMap<>();

  /** All is read before anything is changed. */
  private final List<Runnable> edits = new ArrayList<>();

  private Tracing(Focus focus, MethodFacts facts, MethodNode method) {
    this.focus = focus;
    this.facts = facts;
    this.method = method;
    written = new Written(facts.owner, method);
    lines = new Lines(method, written);
  }

  /** Gives the edits to run once the guards are in. */
  static Runnable plan(Focus focus, MethodFacts facts, MethodNode method) {
    Tracing tracing = new Tracing(focus, facts, method);
    Mutators mutators = new Mutators(method, tracing.written);
    boolean mutates = !focus.onlyInitialises(facts);
    for (AbstractInsnNode node : method.instructions) {
      tracing.plan(node, mutates ? mutators.at(node) : Collections.emptyList());
    }
    return () -> tracing.edits.forEach(Runnable::run);
  }

  private void plan(AbstractInsnNode node, List<String> mutators) {
    InsnList code = method.instructions;
    if (written.has(node)) {
      lineGoals.computeIfAbsent(written.line(node), line -> addGoal(line, Goal.Kind.LINE));
    }
    Set<Integer> passed =
        node.getOpcode() == Opcodes.GOTO
            ? lines.onEdge(node, ((JumpInsnNode) node).label)
            : lines.before.get(node);
    if (passed != null && !passed.isEmpty()) {
      Site site = site(node);
      site.lines = goalsOf(passed);
      edits.add(() -> code.insertBefore(node, Code.hook(site, Jumps.class, "pass", "(I)V")));
    }
    if (Code.isConditional(node)) {
      planJump((JumpInsnNode) node, mutated(node, mutators));
    } else if (Code.isSwitch(node)) {
      planSwitch(node);
    } else if (!mutators.isEmpty()) {
      Site site = mutated(node, mutators);
      edits.add(() -> Schemata.weave(method, node, site));
    } else {
      edits.add(() -> Comparisons.weave(code, node, () -> site(node)));
    }
  }

  private void planJump(JumpInsnNode jump, Site site) {
    site.lines = goalsOf(lines.onEdge(jump, jump.label));
    site.witness = Comparisons.before(jump);
    if (written.has(jump)) {
      site.notTaken = goal(jump, "on", Goal.Kind.BRANCH);
      site.taken = goal(jump, "away", Goal.Kind.BRANCH);
      if (Mutators.comparesOrder(site.opcode)) {
        site.boundary = goal(jump, "equal", Goal.Kind.BOUNDARY);
      }
    }
    edits.add(
        () -> {
          method.instructions.insertBefore(jump, decision(site));
          jump.setOpcode(Opcodes.IFNE);
        });
  }

  private static InsnList decision(Site site) {
    if (site.opcode <= Opcodes.IFLE) {
      return Code.hook(site, Jumps.class, "zero", "(II)Z");
    }
    if (site.opcode <= Opcodes.IF_ICMPLE) {
      return Code.hook(site, Jumps.class, "ints", "(III)Z");
    }
    if (site.opcode <= Opcodes.IF_ACMPNE) {
      return Code.hook(site, Jumps.class, "same", "(Ljava/lang/Object;Ljava/lang/Object;I)Z");
    }
    return Code.hook(site, Jumps.class, "nothing", "(Ljava/lang/Object;I)Z");
  }

  private void planSwitch(AbstractInsnNode node) {
    Site site = site(node);
    List<LabelNode> targets = Code.targets(node);
    site.keys = Code.keys(node);
    site.caseTexts = written.has(node) ? Comparisons.texts(node, written) : null;
    site.caseGoals = new int[targets.size()];
    site.caseLines = new int[targets.size()][];
    for (int i = 0; i < targets.size(); i++) {
      LabelNode target = targets.get(i);
      boolean counts = written.has(node) && written.has(Code.next(target));
      site.caseGoals[i] = counts ? goal(node, targets.indexOf(target), Goal.Kind.BRANCH) : -1;
      site.caseLines[i] = goalsOf(lines.onEdge(node, target));
    }
    InsnList hook = Code.after(Opcodes.DUP, Code.hook(site, Jumps.class, "select", "(II)V"));
    edits.add(() -> method.instructions.insertBefore(node, hook));
  }

  private Site mutated(AbstractInsnNode node, List<String> mutators) {
    Site site = site(node);
    for (String mutator : mutators) {
      List<Object> key = Arrays.asList(written.original(node), mutator);
      int id = shared.computeIfAbsent(key, absent -> addMutant(written.line(node), mutator));
      if (mutator.equals(Mutators.BOUNDARY) || mutator.equals(Mutators.TRUE)) {
        site.secondMutant = id;
      } else {
        site.mutant = id;
      }
    }
    return site;
  }

  private int addMutant(int line, String mutator) {
    int ordinal = ordinals.merge(mutator + line, 1, Integer::sum) - 1;
    focus.mutants.add(new Mutant(focus.mutants.size(), facts, line, mutator, ordinal));
    return focus.mutants.size() - 1;
  }

  private int goal(AbstractInsnNode node, Object role, Goal.Kind kind) {
    List<Object> key = Arrays.asList(written.original(node), role);
    return shared.computeIfAbsent(key, absent -> addGoal(written.line(node), kind));
  }

  private int addGoal(int line, Goal.Kind kind) {
    focus.goals.add(new Goal(focus.goals.size(), facts, line, kind));
    return focus.goals.size() - 1;
  }

  private int[] goalsOf(Set<Integer> numbers) {
    return numbers.stream().mapToInt(lineGoals::get).toArray();
  }

  private Site site(AbstractInsnNode node) {
    Site site = Site.create(node.getOpcode());
    focus.sites.add(site);
    return site;
  }
}
