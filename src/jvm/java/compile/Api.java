package burnish.compile;

import burnish.compile.ClassFile.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;

/** What code outside the package can use of a class, in readable lines. */
final class Api {
  private static final int SHOWN =
      Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

  private Api() {}

  static Set<String> of(ClassFile file) {
    Set<String> lines = new TreeSet<>();
    String name = dotted(file.name);
    String sealed = file.permitted.isEmpty() ? "" : "sealed ";
    lines.add(modifiers(file.access & SHOWN) + sealed + keyword(file) + name + generic(file.signature));
    for (String supertype : file.supertypes) {
      if (!supertype.equals("java/lang/Object")) {
        lines.add(name + " is a " + dotted(supertype));
      }
    }
    file.permitted.forEach(heir -> lines.add(name + " permits " + dotted(heir)));
    for (Member field : file.fields) {
      if (isOpen(field)) {
        String flags = modifiers(field.access & (SHOWN | Modifier.VOLATILE | Modifier.TRANSIENT));
        String type = Type.getType(field.descriptor).getClassName();
        lines.add(flags + type + " " + field.name + value(field.constant) + generic(field.signature));
      }
    }
    file.methods.stream().filter(Api::isOpen).forEach(it -> lines.add(method(name, it)));
    return lines;
  }

  private static boolean isOpen(Member member) {
    return member.is(Modifier.PUBLIC | Modifier.PROTECTED) && !member.is(Opcodes.ACC_SYNTHETIC);
  }

  private static String method(String owner, Member method) {
    String parameters =
        Arrays.stream(Type.getArgumentTypes(method.descriptor))
            .map(Type::getClassName)
            .collect(Collectors.joining(", "));
    if (method.is(Opcodes.ACC_VARARGS)) {
      parameters = parameters.replaceFirst("\\[\\]$", "...");
    }
    String result = Type.getReturnType(method.descriptor).getClassName();
    String head = method.name.equals("<init>") ? owner : result + " " + method.name;
    String thrown = "";
    if (method.exceptions != null) {
      thrown = " throws " + dotted(String.join(", ", new TreeSet<>(Arrays.asList(method.exceptions))));
    }
    return modifiers(method.access & SHOWN) + head + "(" + parameters + ")" + thrown + generic(method.signature);
  }

  private static String keyword(ClassFile file) {
    if (file.is(Opcodes.ACC_INTERFACE)) {
      return file.is(Opcodes.ACC_ANNOTATION) ? "@interface " : "interface ";
    }
    return file.is(Opcodes.ACC_ENUM) ? "enum " : "class ";
  }

  private static String value(Object constant) {
    if (constant instanceof String) {
      String text = ((String) constant).replace("\\", "\\\\");
      return " = \"" + text.replace("\n", "\\n").replace("\r", "\\r") + "\"";
    }
    return constant == null ? "" : " = " + constant;
  }

  private static String modifiers(int flags) {
    return flags == 0 ? "" : Modifier.toString(flags) + " ";
  }

  private static String generic(String signature) {
    return signature == null ? "" : ", generically " + signature;
  }

  private static String dotted(String name) {
    return name.replace('/', '.');
  }
}
