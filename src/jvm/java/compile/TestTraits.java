package burnish.compile;

import burnish.compile.ClassFile.Member;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.Type;
import org.jacoco.cli.internal.asm.tree.AnnotationNode;

/** Whether a top-level class holds tests, and which Spring context they would get. */
final class TestTraits {
  private static final List<String> MARKS =
      Arrays.asList(
          "Lorg/junit/platform/commons/annotation/Testable;",
          "Lorg/junit/Test;",
          "Lorg/junit/runner/RunWith;",
          "Lorg/testng/annotations/Test;");
  private static final String SPRING_TEST = "org/springframework/test/context/";

  boolean hasTests;
  private boolean needsSpring;
  /** What shapes the context. A wrong guess costs only time. */
  private final Set<String> settings = new TreeSet<>();

  private final Set<String> seen = new HashSet<>();
  private final ClassReport classes;

  TestTraits(ClassFile file, ClassReport classes) {
    this.classes = classes;
    look(file);
    hasTests |= classes.inherits(file, "junit/framework/TestCase");
    hasTests &= !file.is(Opcodes.ACC_ABSTRACT);
  }

  /** Equal for classes that would share a context, and null for those that need none. */
  String springContext() {
    return needsSpring ? Digests.of(settings.toString()) : null;
  }

  private void look(ClassFile file) {
    if (file == null || file.name.startsWith("java/") || !seen.add(file.name)) {
      return;
    }
    needsSpring |= file.name.startsWith(SPRING_TEST);
    for (AnnotationNode annotation : file.annotations) {
      follow(annotation);
      if (!annotation.desc.startsWith("Lorg/junit/")) {
        settings.add(text(annotation));
      }
    }
    for (List<Member> members : Arrays.asList(file.fields, file.methods)) {
      for (Member member : members) {
        for (AnnotationNode annotation : member.annotations) {
          follow(annotation);
          if (annotation.desc.matches("Lorg/springframework/.*(Bean|DynamicPropertySource);")) {
            settings.add(annotation.desc + member.descriptor);
          }
        }
      }
    }
    file.supertypes.forEach(it -> look(classes.find(it)));
    file.nested.forEach(it -> look(classes.find(it)));
  }

  /** Through annotations on annotations. */
  private void follow(AnnotationNode annotation) {
    hasTests |= MARKS.contains(annotation.desc);
    needsSpring |= text(annotation).contains(SPRING_TEST);
    if (seen.add(annotation.desc)) {
      ClassFile type = classes.find(Type.getType(annotation.desc).getInternalName());
      if (type != null) {
        type.annotations.forEach(this::follow);
      }
    }
  }

  private static String text(Object value) {
    if (value instanceof AnnotationNode) {
      return ((AnnotationNode) value).desc + text(((AnnotationNode) value).values);
    }
    if (value instanceof List) {
      return Arrays.toString(((List<?>) value).stream().map(TestTraits::text).toArray());
    }
    return Arrays.deepToString(new Object[] {value});
  }
}
