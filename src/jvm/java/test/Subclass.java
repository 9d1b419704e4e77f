package burnish.test;

import burnish.shared.Reflect;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jacoco.cli.internal.asm.ClassWriter;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;

/** A proxy for a class, since JUnit 4's listeners and filters aren't interfaces. */
final class Subclass extends ClassLoader implements Opcodes {
  private static final String NAME = "BurnishProxy";
  private static final String HANDLER = Type.getDescriptor(BiFunction.class);
  private static final String APPLY = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";

  private Subclass(ClassLoader parent) {
    super(parent);
  }

  /** The named methods take at most one object, and give nothing, a boolean or an object. */
  static Object of(Class<?> base, Reflect.Answer answer, String... names) throws Exception {
    List<Method> methods = new ArrayList<>(Arrays.asList(base.getMethods()));
    methods.removeIf(method -> !Arrays.asList(names).contains(method.getName()));
    byte[] bytes = write(Type.getInternalName(base), methods);
    Class<?> type = new Subclass(base.getClassLoader()).defineClass(NAME, bytes, 0, bytes.length);
    BiFunction<String, Object, Object> handler =
        (name, argument) -> {
          Method method = methods.stream().filter(it -> it.getName().equals(name)).findAny().get();
          try {
            return answer.to(method, method.getParameterCount() == 0 ? null : new Object[] {argument});
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        };
    Object proxy = type.getConstructor().newInstance();
    type.getField("handler").set(proxy, handler);
    return proxy;
  }

  private static byte[] write(String base, List<Method> methods) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(V1_8, ACC_PUBLIC, NAME, null, base, null);
    writer.visitField(ACC_PUBLIC, "handler", HANDLER, null, null);
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, base, "<init>", "()V", false);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
    for (Method method : methods) {
      code = writer.visitMethod(ACC_PUBLIC, method.getName(), Type.getMethodDescriptor(method), null, null);
      code.visitVarInsn(ALOAD, 0);
      code.visitFieldInsn(GETFIELD, NAME, "handler", HANDLER);
      code.visitLdcInsn(method.getName());
      code.visitVarInsn(ALOAD, method.getParameterCount());
      code.visitMethodInsn(INVOKEINTERFACE, "java/util/function/BiFunction", "apply", APPLY, true);
      Type result = Type.getReturnType(method);
      if (result.equals(Type.BOOLEAN_TYPE)) {
        code.visitTypeInsn(CHECKCAST, "java/lang/Boolean");
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Boolean", "booleanValue", "()Z", false);
      } else if (!result.equals(Type.VOID_TYPE)) {
        code.visitTypeInsn(CHECKCAST, result.getInternalName());
      }
      code.visitInsn(result.getOpcode(IRETURN));
      code.visitMaxs(0, 0);
    }
    return writer.toByteArray();
  }
}
