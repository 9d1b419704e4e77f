import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.comp.Enter;
import com.sun.tools.javac.comp.Flow;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/**
 * Prints what javac knows of every node, for the semantic model to be compared with.
 *
 * <p>The arguments are compiler options, {@code --}, and files or folders, each compiled by itself.
 * Each starts with a line {@code project}, then has {@code error} or a {@code file} line per source.
 * A fact is a line of start, end, topic and value, with tabs between and offsets in UTF-8 bytes.
 */
class DumpFacts extends TreeScanner {
    static final PrintWriter OUT = new PrintWriter(System.out, false, StandardCharsets.UTF_8);

    final Context context;
    final Types types;
    final JCCompilationUnit unit;
    final int[] offsets;

    public static void main(String[] args) throws IOException {
        int split = List.of(args).indexOf("--");
        var options = new ArrayList<>(List.of(args).subList(0, split));
        options.addAll(List.of("-proc:none", "-nowarn", "-XDallowStringFolding=false"));
        var javac = ToolProvider.getSystemJavaCompiler();
        var manager = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        for (String given : List.of(args).subList(split + 1, args.length)) {
            OUT.println("project\t" + given);
            Path top = Path.of(given);
            // No package or class has a hyphen in its name.
            var paths = Files.walk(top).filter(it -> top.relativize(it).toString().matches("[^-]*\\.java|") && Files.isRegularFile(it));
            var said = new DiagnosticCollector<JavaFileObject>();
            var sources = manager.getJavaFileObjectsFromPaths(paths.sorted().toList());
            var task = (JavacTask) javac.getTask(null, manager, said, options, null, sources);
            var units = task.parse();
            task.analyze();
            var error = said.getDiagnostics().stream().filter(it -> it.getKind() == Diagnostic.Kind.ERROR).findFirst();
            if (error.isPresent()) {
                OUT.println("error\t" + error.get().toString().replace('\n', ' '));
                continue;
            }
            for (var unit : units) {
                OUT.println("file\t" + top.relativize(Path.of(unit.getSourceFile().getName())));
                new DumpFacts(((BasicJavacTask) task).getContext(), (JCCompilationUnit) unit).scan(((JCCompilationUnit) unit).getTypeDecls());
            }
        }
        OUT.flush();
    }

    DumpFacts(Context context, JCCompilationUnit unit) throws IOException {
        this.context = context;
        this.types = Types.instance(context);
        this.unit = unit;
        CharSequence text = unit.getSourceFile().getCharContent(true);
        offsets = new int[text.length() + 1];
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            offsets[i + 1] = offsets[i] + (c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3);
        }
    }

    @Override
    public void scan(JCTree tree) {
        if (tree != null && TreeInfo.getEndPos(tree, unit.endPositions) > 0) {
            describe(tree);
        }
        super.scan(tree);
    }

    void describe(JCTree tree) {
        switch (tree) {
            case JCVariableDecl variable -> variable(variable);
            case JCMethodDecl method -> named(method.pos, "overrides", overridden(method.sym));
            case JCClassDecl type -> { }
            case JCCase label -> { }
            case JCStatement statement -> {
                var env = Enter.instance(context).getTopLevelEnv(unit);
                fact(tree, "kind", tree.getKind());
                fact(tree, "completes", Flow.instance(context).aliveAfter(env, tree, TreeMaker.instance(context)));
            }
            case JCExpression expression when tree.type != null -> expression(expression);
            default -> { }
        }
    }

    void variable(JCVariableDecl variable) {
        named(variable.pos, "declared", spell(variable.sym.type, 0));
        if ((variable.sym.owner.flags() & (Flags.ABSTRACT | Flags.NATIVE)) == 0) {
            named(variable.pos, "final", (variable.sym.flags() & (Flags.FINAL | Flags.EFFECTIVELY_FINAL)) != 0);
        }
    }

    void expression(JCExpression tree) {
        fact(tree, "kind", tree.getKind());
        // Such a conditional has the type that is wanted of it, where the model gives that of its arms.
        JCTree bare = TreeInfo.skipParens(tree);
        boolean takesTarget = (bare instanceof JCConditional || bare instanceof JCSwitchExpression) && ((JCExpression) bare).isPoly();
        if (!takesTarget) {
            fact(tree, "type", spell(tree.type, 0));
            fact(tree, "constant", constant(tree.type));
        } else if (bare instanceof JCConditional it && it.truepart.type.tsym != it.falsepart.type.tsym) {
            fact(tree, "type", "reference 0");
        }
        switch (tree) {
            case JCIdent name -> fact(tree, "meaning", meaning(name.sym));
            case JCFieldAccess access -> fact(tree, "meaning", meaning(access.sym));
            case JCMethodInvocation call -> call(tree, TreeInfo.symbol(call.meth), call.meth.type, call.args, call.varargsElement);
            case JCNewClass creation when creation.def == null -> call(tree, creation.constructor, creation.constructorType, creation.args, creation.varargsElement);
            case JCNewClass creation -> {
                var made = (JCMethodDecl) creation.def.defs.stream().filter(TreeInfo::isConstructor).findFirst().orElseThrow();
                fact(tree, "method", method(TreeInfo.symbol(TreeInfo.findConstructorCall(made).meth)));
            }
            default -> { }
        }
    }

    void call(JCTree tree, Symbol method, Type seen, List<JCExpression> arguments, Type spread) {
        fact(tree, "method", method(method));
        fact(tree, "spread", spread != null);
        // After an unchecked call javac keeps only their erasures, and in some lambdas it leaves the variables in.
        boolean isOpen = seen.getParameterTypes().stream().flatMap(it -> it.getTypeArguments().stream())
                .anyMatch(it -> it.tsym != null && it.tsym.owner == method.baseSymbol());
        if (!isOpen && arguments.stream().noneMatch(it -> it.type.isRaw())) {
            fact(tree, "parameters", spellAll(seen.getParameterTypes(), 0));
        }
        fact(tree, "throws", spellAll(seen.getThrownTypes(), 0));
    }

    String method(Symbol method) {
        var erased = method.baseSymbol().erasure(types).getParameterTypes();
        return name(method.baseSymbol().owner) + " " + ((method.flags() & Flags.ABSTRACT) != 0) + " " + spellAll(erased, 0);
    }

    String overridden(MethodSymbol method) {
        var owners = new ArrayList<String>();
        for (Type above : types.closure(method.owner.type)) {
            for (Symbol other : above.tsym.members().getSymbolsByName(method.name)) {
                if (other != method && !method.isStatic() && method.overrides(other, method.enclClass(), types, false)) {
                    owners.add(name(other.owner));
                }
            }
        }
        return owners.stream().sorted().distinct().collect(Collectors.joining(" "));
    }

    String meaning(Symbol symbol) {
        return switch (symbol) {
            case VarSymbol it when it.name.toString().matches("this|super|class") -> "keyword";
            case VarSymbol it when !it.getKind().isField() -> "local " + offsets[it.pos];
            case VarSymbol it -> "field " + name(it.owner);
            case Symbol.PackageSymbol it -> "package " + it.getQualifiedName();
            case Symbol.ClassSymbol it -> "class " + name(it);
            case null, default -> "other";
        };
    }

    static String constant(Type type) {
        return switch (type.constValue()) {
            case null -> "none";
            case Integer it when type.hasTag(TypeTag.BOOLEAN) -> "boolean " + (it != 0);
            case Integer it -> (type.hasTag(TypeTag.CHAR) ? "char " : "int ") + it;
            case Float it -> "float " + Float.floatToIntBits(it);
            case Double it -> "double " + Double.doubleToLongBits(it);
            case String it -> "string " + it.chars().boxed().toList();
            case Object it -> "long " + it;
        };
    }

    /** In prefix notation. The bounds of captures can go on for ever, and are cut off with a star. */
    static String spell(Type type, int captures) {
        return switch (type) {
            case Type.CapturedType it when captures > 2 -> "*";
            case Type.CapturedType it -> "capture 2 " + spell(it.wildcard, captures + 1) + " " + spell(it.getUpperBound(), captures + 1);
            case Type.TypeVar it -> "variable:" + it.tsym.name + " 0";
            case Type.WildcardType it when it.isUnbound() -> "extends 1 java.lang.Object 0";
            case Type.WildcardType it -> (it.isSuperBound() ? "super 1 " : "extends 1 ") + spell(it.type, captures);
            case Type.ArrayType it -> "array 1 " + spell(it.elemtype, captures);
            case Type.IntersectionClassType it -> "& " + spellAll(it.getComponents(), captures + 1);
            case Type.ClassType it -> name(it.tsym) + " " + spellAll(it.getTypeArguments(), captures);
            default -> type.getKind().toString().toLowerCase() + " 0";
        };
    }

    static String spellAll(List<Type> all, int captures) {
        return all.size() + all.stream().map(it -> " " + spell(it, captures)).collect(Collectors.joining());
    }

    static String name(Symbol type) {
        return switch (type.owner) {
            case Symbol.ClassSymbol outer -> name(outer) + "." + type.name;
            case Symbol.PackageSymbol it -> type.getQualifiedName().toString();
            default -> type.name.contentEquals("Array") ? "java.lang.Object" : "#" + type.name;
        };
    }

    void fact(JCTree tree, String topic, Object value) {
        int start = TreeInfo.getStartPos(tree);
        if (start >= 0) {
            OUT.println(offsets[start] + "\t" + offsets[TreeInfo.getEndPos(tree, unit.endPositions)] + "\t" + topic + "\t" + value);
        }
    }

    /** A declaration goes by one offset: that of its name, or else its start. */
    void named(int start, String topic, Object value) {
        OUT.println(offsets[start] + "\t" + offsets[start] + "\t" + topic + "\t" + value);
    }
}
