package burnish.probe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;
import org.jacoco.cli.internal.asm.tree.AbstractInsnNode;
import org.jacoco.cli.internal.asm.tree.FieldInsnNode;
import org.jacoco.cli.internal.asm.tree.IincInsnNode;
import org.jacoco.cli.internal.asm.tree.InsnList;
import org.jacoco.cli.internal.asm.tree.JumpInsnNode;
import org.jacoco.cli.internal.asm.tree.LocalVariableNode;
import org.jacoco.cli.internal.asm.tree.MethodInsnNode;
import org.jacoco.cli.internal.asm.tree.MethodNode;
import org.jacoco.cli.internal.asm.tree.VarInsnNode;

/** Which faults PIT seeds in a method when it is given no list of mutators. */
final class Mutators {
  static final String NEGATE = "NegateConditionalsMutator";
  static final String BOUNDARY = "ConditionalsBoundaryMutator";
  static final String INCREMENTS = "IncrementsMutator";
  static final String INVERT = "InvertNegsMutator";
  static final String MATH = "MathMutator";
  static final String VOID_CALL = "VoidMethodCallMutator";
  static final String FALSE = "BooleanFalseReturnValsMutator";
  static final String TRUE = "BooleanTrueReturnValsMutator";
  static final String PRIMITIVE = "PrimitiveReturnsMutator";
  static final String EMPTY = "EmptyObjectReturnValsMutator";
  static final String NULL = "NullReturnValsMutator";

  /** By internal name. */
  static final Map<String, Supplier<Object>> EMPTY_VALUES = new HashMap<>();

  private static final Pattern LOGGERS =
      Pattern.compile(
          "(java/util/logging|org/slf4j|org/apache/(log4j|commons/logging|logging/log4j))/.*");
  private static final Pattern EMPTY_FACTORIES =
      Pattern.compile(
          "java/util/(Optional\\.empty|Collections\\.empty(List|Map|Set)|(List|Map|Set)\\.of"
              + "|stream/Stream\\.empty)\\(\\).*");

  static {
    EMPTY_VALUES.put("java/lang/Integer", () -> 0);
    EMPTY_VALUES.put("java/lang/Short", () -> (short) 0);
    EMPTY_VALUES.put("java/lang/Character", () -> (char) 0);
    EMPTY_VALUES.put("java/lang/Long", () -> 0L);
    EMPTY_VALUES.put("java/lang/Float", () -> 0f);
    EMPTY_VALUES.put("java/lang/Double", () -> 0d);
    EMPTY_VALUES.put("java/lang/String", () -> "");
    EMPTY_VALUES.put("java/lang/Iterable", Collections::emptyList);
    EMPTY_VALUES.put("java/util/Optional", Optional::empty);
    EMPTY_VALUES.put("java/util/stream/Stream", Stream::empty);
    EMPTY_VALUES.put("java/util/Collection", Collections::emptyList);
    EMPTY_VALUES.put("java/util/List", Collections::emptyList);
    EMPTY_VALUES.put("java/util/Map", Collections::emptyMap);
    EMPTY_VALUES.put("java/util/Set", Collections::emptySet);
  }

  private final MethodNode method;
  private final Written written;
  private final Set<Integer> loggingLines = new HashSet<>();

  Mutators(MethodNode method, Written written) {
    this.method = method;
    this.written = written;
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof MethodInsnNode
          && LOGGERS.matcher(((MethodInsnNode) node).owner).matches()) {
        loggingLines.add(written.line(node));
      }
    }
  }

  static boolean comparesOrder(int opcode) {
    return opcode >= Opcodes.IFLT && opcode <= Opcodes.IFLE
        || opcode >= Opcodes.IF_ICMPLT && opcode <= Opcodes.IF_ICMPLE;
  }

  static boolean isNegation(int opcode) {
    return opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG;
  }

  List<String> at(AbstractInsnNode node) {
    List<String> mutators = new ArrayList<>();
    int opcode = node.getOpcode();
    if (!written.has(node) || loggingLines.contains(written.line(node))) {
      return mutators;
    }
    if (Code.isConditional(node) && !endsForEach(node)) {
      mutators.add(NEGATE);
      if (comparesOrder(opcode)) {
        mutators.add(BOUNDARY);
      }
    } else if (opcode == Opcodes.IINC && !countsLoop((IincInsnNode) node)) {
      mutators.add(INCREMENTS);
    } else if (isNegation(opcode)) {
      mutators.add(INVERT);
    } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.LXOR && !multipliesByMinusOne(node)) {
      mutators.add(MATH);
    } else if (node instanceof MethodInsnNode) {
      if (((MethodInsnNode) node).desc.endsWith(")V") && !Code.calls(node, "<init>")) {
        mutators.add(VOID_CALL);
      }
    } else if (Code.isReturn(opcode) && opcode != Opcodes.RETURN) {
      addResults(Code.previous(node), mutators);
    }
    return mutators;
  }

  private void addResults(AbstractInsnNode last, List<String> mutators) {
    Type type = Type.getReturnType(method.desc);
    Object constant = plainValue(last);
    boolean zero = constant instanceof Number && ((Number) constant).doubleValue() == 0;
    if (type.getSort() == Type.BOOLEAN || type.getInternalName().equals("java/lang/Boolean")) {
      // A computed boolean ends in a zero, and PIT takes that for the constant.
      if (!zero) {
        mutators.add(FALSE);
      }
      if (!Integer.valueOf(1).equals(constant)) {
        mutators.add(TRUE);
      }
    } else if (type.getSort() < Type.ARRAY) {
      if (!zero) {
        mutators.add(PRIMITIVE);
      }
    } else if (EMPTY_VALUES.containsKey(type.getInternalName())) {
      if (!zero && !"".equals(constant) && !makesEmpty(last)) {
        mutators.add(EMPTY);
      }
    } else if (last.getOpcode() != Opcodes.ACONST_NULL && !promisesAValue()) {
      mutators.add(NULL);
    }
  }

  private static Object plainValue(AbstractInsnNode node) {
    if (node instanceof FieldInsnNode && ((FieldInsnNode) node).owner.equals("java/lang/Boolean")) {
      return ((FieldInsnNode) node).name.equals("TRUE") ? 1 : 0;
    }
    boolean boxes =
        Code.calls(node, "valueOf") && !((MethodInsnNode) node).desc.endsWith("String;");
    return Code.constant(boxes ? Code.previous(node) : node);
  }

  private static boolean makesEmpty(AbstractInsnNode node) {
    if (!(node instanceof MethodInsnNode)) {
      return false;
    }
    MethodInsnNode call = (MethodInsnNode) node;
    return EMPTY_FACTORIES.matcher(call.owner + "." + call.name + call.desc).matches();
  }

  private boolean promisesAValue() {
    return Stream.of(method.visibleAnnotations, method.invisibleAnnotations)
        .filter(Objects::nonNull)
        .flatMap(List::stream)
        .anyMatch(annotation -> annotation.desc.endsWith("NotNull;"));
  }

  private static boolean multipliesByMinusOne(AbstractInsnNode node) {
    Object factor = Code.constant(Code.previous(node));
    return node.getOpcode() >= Opcodes.IMUL
        && node.getOpcode() <= Opcodes.DMUL
        && factor instanceof Number
        && ((Number) factor).doubleValue() == -1;
  }

  /** The test of a for-each loop reads a local that has no name. */
  private boolean endsForEach(AbstractInsnNode jump) {
    AbstractInsnNode last = Code.previous(jump);
    AbstractInsnNode read = Code.previous(last);
    AbstractInsnNode stored = Code.previous(read);
    if (!(read instanceof VarInsnNode && stored instanceof VarInsnNode) || isNamed(read)) {
      return false;
    }
    AbstractInsnNode first = Code.previous(stored);
    return Code.calls(last, "hasNext") && Code.calls(first, "iterator")
        || Code.previous(Code.previous(first)).getOpcode() == Opcodes.ARRAYLENGTH;
  }

  private boolean isNamed(AbstractInsnNode read) {
    InsnList code = method.instructions;
    int at = code.indexOf(read);
    for (LocalVariableNode local : method.localVariables) {
      if (local.index == ((VarInsnNode) read).var
          && code.indexOf(local.start) <= at
          && at < code.indexOf(local.end)) {
        return true;
      }
    }
    return false;
  }

  private boolean countsLoop(IincInsnNode increment) {
    AbstractInsnNode next = Code.next(increment);
    return next.getOpcode() == Opcodes.GOTO
        && method.instructions.indexOf(((JumpInsnNode) next).label)
            < method.instructions.indexOf(next);
  }
}
