import static java.lang.classfile.ClassFile.*;

import java.io.IOException;
import java.lang.classfile.*;
import java.lang.classfile.attribute.InnerClassInfo;
import java.lang.classfile.constantpool.*;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.function.Predicate;

/**
 * Writes the table of the JDK's classes from the signatures that javac keeps for {@code --release}.
 * {@code src/java/library/jdk_table.rs} describes the format.
 *
 * <p>With the newest JDK: {@code java scripts/JdkTypes.java > src/java/library/jdk_table.txt}
 */
class JdkTypes {
    static final int OLDEST = 8;
    static final int NEWEST = Runtime.version().feature();
    static final int NEVER = 999;
    static final int VISIBLE = ACC_PUBLIC | ACC_PROTECTED;

    /** A member type has no signature. */
    record Member(String name, String signature, String constant) {
        boolean isMethod() {
            return signature.contains("(");
        }
    }

    /** One release's version of a class. Members map to their flags. */
    record Version(String name, char kind, int flags, String signature, List<String> supertypes,
            Map<Member, Integer> members, Set<Member> previews, boolean isPreview) {}

    /** By release, then by binary name. */
    static final Map<Integer, Map<String, Version>> RELEASES = new TreeMap<>();

    public static void main(String[] args) throws IOException {
        Map<String, String> modules = exportedPackages();
        readReleases(modules.keySet());
        Map<String, Version> latest = new TreeMap<>();
        RELEASES.values().forEach(latest::putAll);
        Set<String> listed = new TreeSet<>();
        for (Version version : latest.values()) {
            if ((version.flags & VISIBLE) != 0) {
                addWithRelatives(version.name, latest, listed);
            }
        }
        System.out.print(NEWEST + "\n");
        for (String name : listed) {
            boolean hasMembers = modules.get(packageOf(name)).startsWith("java.") || name.startsWith("com/sun/net/");
            System.out.print(line(latest.get(name), hasMembers) + "\n");
        }
    }

    /** A package that has left the JDK, such as {@code javax.xml.bind}, now comes from a jar. */
    static Map<String, String> exportedPackages() {
        Map<String, String> modules = new HashMap<>();
        for (var module : ModuleFinder.ofSystem().findAll()) {
            for (var export : module.descriptor().exports()) {
                if (!export.isQualified() && !export.source().matches("(sun|jdk\\.incubator|com\\.sun\\.nio\\.file)\\b.*")) {
                    modules.put(export.source().replace('.', '/'), module.descriptor().name());
                }
            }
        }
        return modules;
    }

    /** A path in the archive is releases (one digit of base 36 each), module, class. */
    static void readReleases(Set<String> packages) throws IOException {
        try (var archive = FileSystems.newFileSystem(Path.of(System.getProperty("java.home"), "lib", "ct.sym"));
                var paths = Files.walk(archive.getPath("/"))) {
            for (Path path : paths.filter(it -> it.getNameCount() > 3 && it.toString().endsWith(".sig")).toList()) {
                if (packages.contains(path.subpath(2, path.getNameCount() - 1).toString())) {
                    Version version = read(ClassFile.of().parse(path), flags -> (flags & VISIBLE) != 0);
                    path.getName(0).toString().chars().map(digit -> Character.digit(digit, 36))
                            .filter(release -> release >= OLDEST)
                            .forEach(release -> RELEASES.computeIfAbsent(release, _ -> new HashMap<>()).put(version.name, version));
                }
            }
        }
        if (!RELEASES.containsKey(NEWEST)) {
            throw new IllegalStateException("This JDK's ct.sym lacks its own release. Use JDK 25 or newer.");
        }
    }

    static Version read(ClassModel model, Predicate<Integer> isWanted) {
        String name = model.thisClass().asInternalName();
        int flags = model.flags().flagsMask() & ~ACC_SUPER;
        boolean isInner = false;
        Map<Member, Integer> members = new LinkedHashMap<>();
        Set<Member> previews = new HashSet<>();
        for (InnerClassInfo info : model.findAttribute(Attributes.innerClasses()).map(it -> it.classes()).orElse(List.of())) {
            if (info.innerClass().asInternalName().equals(name)) {
                flags = info.flagsMask();
                isInner = (flags & ACC_STATIC) == 0;
            } else if (info.outerClass().filter(it -> it.asInternalName().equals(name)).isPresent() && isWanted.test(info.flagsMask())) {
                members.put(new Member(info.innerName().orElseThrow().stringValue(), "", ""), info.flagsMask());
            }
        }
        for (FieldModel field : model.fields()) {
            String constant = field.findAttribute(Attributes.constantValue()).map(it -> constant(it.constant())).orElse("");
            var member = new Member(field.fieldName().stringValue(), signature(field).orElse(field.fieldType().stringValue()), constant);
            if (isWanted.test(field.flags().flagsMask()) && (field.flags().flagsMask() & ACC_SYNTHETIC) == 0) {
                members.put(member, field.flags().flagsMask());
            }
            if (isPreview(field)) {
                previews.add(member);
            }
        }
        for (MethodModel method : model.methods()) {
            var member = new Member(method.methodName().stringValue(), signature(method, isInner), "");
            if (isWanted.test(method.flags().flagsMask()) && (method.flags().flagsMask() & (ACC_SYNTHETIC | ACC_BRIDGE)) == 0) {
                members.put(member, method.flags().flagsMask());
            }
            if (isPreview(method)) {
                previews.add(member);
            }
        }
        List<String> supertypes = new ArrayList<>();
        model.superclass().ifPresent(it -> supertypes.add(it.asInternalName()));
        model.interfaces().forEach(it -> supertypes.add(it.asInternalName()));
        String signature = signature(model).orElse(String.join("", supertypes.stream().map(it -> "L" + it + ";").toList()));
        char kind = (flags & ACC_ANNOTATION) != 0 ? 'A' : (flags & ACC_INTERFACE) != 0 ? 'I' : (flags & ACC_ENUM) != 0 ? 'E'
                : supertypes.contains("java/lang/Record") ? 'R' : 'C';
        return new Version(name, kind, flags, signature, supertypes, members, previews, isPreview(model));
    }

    static Optional<String> signature(AttributedElement element) {
        return element.findAttribute(Attributes.signature()).map(it -> it.signature().stringValue());
    }

    /** As in source: with what it throws, and without an outer instance. */
    static String signature(MethodModel method, boolean isInner) {
        var type = method.methodTypeSymbol();
        if (isInner && method.methodName().equalsString("<init>") && type.parameterCount() > 0) {
            type = type.dropParameterTypes(0, 1);
        }
        var signature = new StringBuilder(signature(method).orElse(type.descriptorString()));
        if (signature.indexOf("^") < 0) {
            method.findAttribute(Attributes.exceptions()).ifPresent(thrown -> thrown.exceptions().stream()
                    .map(it -> "^L" + it.asInternalName() + ";").sorted().forEach(signature::append));
        }
        return signature.toString();
    }

    static boolean isPreview(AttributedElement element) {
        List<Annotation> all = new ArrayList<>();
        element.findAttribute(Attributes.runtimeInvisibleAnnotations()).ifPresent(it -> all.addAll(it.annotations()));
        element.findAttribute(Attributes.runtimeVisibleAnnotations()).ifPresent(it -> all.addAll(it.annotations()));
        return all.stream().anyMatch(it -> it.className().stringValue().contains("PreviewFeature"));
    }

    static String constant(ConstantValueEntry entry) {
        return "=" + switch (entry) {
            case FloatEntry it -> String.valueOf(Float.floatToRawIntBits(it.floatValue()));
            case DoubleEntry it -> String.valueOf(Double.doubleToRawLongBits(it.doubleValue()));
            case StringEntry it -> String.join("", it.stringValue().chars()
                    .mapToObj(unit -> unit > ' ' && unit < 127 && unit != '\\' ? Character.toString(unit) : "\\%04x".formatted(unit)).toList());
            default -> entry.constantValue().toString();
        };
    }

    /** Members are inherited from classes that aren't public, too. */
    static void addWithRelatives(String name, Map<String, Version> latest, Set<String> listed) {
        if (latest.containsKey(name) && listed.add(name)) {
            latest.get(name).supertypes.forEach(it -> addWithRelatives(it, latest, listed));
            if (name.contains("$")) {
                addWithRelatives(name.substring(0, name.lastIndexOf('$')), latest, listed);
            }
        }
    }

    /** The first release from which on {@code holds} is always true. */
    static int since(Predicate<Map<String, Version>> holds) {
        int since = NEVER;
        for (int release = NEWEST; release >= OLDEST && holds.test(RELEASES.get(release)); release--) {
            since = release;
        }
        return since;
    }

    static boolean isFinished(Map<String, Version> release, String name) {
        return release.containsKey(name) && !release.get(name).isPreview
                && (!name.contains("$") || isFinished(release, name.substring(0, name.lastIndexOf('$'))));
    }

    /** A member that moves between a class and its supertype is neither added nor removed. */
    static boolean has(Map<String, Version> release, String name, Member member) {
        Version version = release.get(name);
        if (version == null || version.members.containsKey(member)) {
            return version != null && !version.previews.contains(member);
        }
        return !member.name.equals("<init>") && version.supertypes.stream().anyMatch(it -> has(release, it, member));
    }

    static String line(Version latest, boolean hasMembers) throws IOException {
        String name = latest.name;
        int since = since(release -> isFinished(release, name));
        var line = new StringBuilder(String.join(" ", name.replaceAll("[/$]", "."), String.valueOf(packageOf(name).length()),
                Integer.toHexString(latest.flags) + (since > OLDEST ? ":" + since : "")));
        if (!hasMembers) {
            return line.toString();
        }
        line.append(' ').append(latest.kind).append(shorten(latest.signature, name));
        Map<Member, Integer> members = new LinkedHashMap<>(latest.members);
        for (int release = NEWEST - 1; release >= OLDEST; release--) {
            Version older = RELEASES.get(release).get(name);
            (older == null ? Map.<Member, Integer>of() : older.members).forEach((member, flags) -> {
                if (!has(RELEASES.get(NEWEST), name, member) && members.keySet().stream().noneMatch(it -> isSameSlot(it, member))) {
                    members.put(member, flags);
                }
            });
        }
        members.forEach((member, flags) -> {
            int added = Math.max(since, since(release -> has(release, name, member)));
            append(line, name, member, Integer.toHexString(flags) + (added > since ? ":" + added : ""));
        });
        hiders(latest).forEach((member, flags) -> append(line, name, member, Integer.toHexString(flags)));
        return line.toString();
    }

    /** Whether one class could not declare both, so that one is an older form of the other. */
    static boolean isSameSlot(Member one, Member other) {
        return one.name.equals(other.name) && one.signature.isEmpty() == other.signature.isEmpty()
                && parameters(one).equals(parameters(other));
    }

    static String parameters(Member member) {
        String text = member.isMethod() ? member.signature.substring(member.signature.indexOf('('), member.signature.indexOf(')')) : "";
        while (text.contains("<")) {
            text = text.replaceAll("<[^<>]*>", "");
        }
        return text;
    }

    /** An inaccessible field or member type matters only where it hides one that would be inherited. */
    static Map<Member, Integer> hiders(Version version) throws IOException {
        Map<Member, Integer> hiders = new LinkedHashMap<>();
        var image = FileSystems.getFileSystem(URI.create("jrt:/"));
        try (var modules = Files.list(image.getPath("/packages", packageOf(version.name).replace('/', '.')))) {
            for (Path file : modules.map(it -> it.resolve(version.name + ".class")).filter(Files::exists).toList()) {
                read(ClassFile.of().parse(file), flags -> (flags & VISIBLE) == 0).members.forEach((member, flags) -> {
                    if (!member.isMethod() && inherits(version, member)) {
                        hiders.put(member, flags);
                    }
                });
            }
        }
        return hiders;
    }

    static boolean inherits(Version version, Member member) {
        return version.supertypes.stream().map(RELEASES.get(NEWEST)::get).filter(Objects::nonNull)
                .anyMatch(parent -> parent.members.keySet().stream().anyMatch(it -> isSameSlot(it, member)) || inherits(parent, member));
    }

    static void append(StringBuilder line, String owner, Member member, String flags) {
        line.append('\t').append(String.join(" ", member.name, flags, shorten(member.signature, owner), member.constant).strip());
    }

    static String shorten(String signature, String owner) {
        return signature.replaceAll("L" + packageOf(owner) + "/(?=[\\w$]+[;<.])", "L/").replaceAll("Ljava/lang/(?=[\\w$]+[;<.])", "L");
    }

    static String packageOf(String name) {
        return name.substring(0, name.lastIndexOf('/'));
    }
}
