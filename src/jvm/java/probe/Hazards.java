package burnish.probe;

import java.util.regex.Pattern;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.asm.tree.InsnList;
import org.jacoco.cli.internal.asm.tree.InsnNode;

/** The calls that a run must not make, or that make it vary. Each is {@code a/B.name(I)V}. */
final class Hazards {
  private static final Pattern FORBIDDEN =
      any(
          "java/lang/Thread\\.(sleep|start|join|interrupt|startVirtualThread|setDefault).*",
          "java/lang/Thread\\$Builder.*\\.start\\(.*",
          "[^.]*\\.wait\\((J|JI)?\\)V",
          "java/util/concurrent/TimeUnit\\.(sleep|timed).*",
          "java/util/concurrent/locks/LockSupport\\.park.*",
          "java/util/concurrent/[^.]*\\.(await|take|\\w+Async|delayedExecutor|fork).*",
          "java/util/concurrent/\\w*(Executor|Pool|Service)\\w*\\.(execute|submit|invoke|sched).*",
          "java/util/Timer\\.(<init>|schedule).*",
          "java/lang/System\\.(exit|set\\w+|clearProperty|load|loadLibrary|console|gc)\\(.*",
          "java/lang/Runtime\\.(exit|halt|exec|addShutdownHook|load|gc).*",
          "java/lang/Process(Builder\\.start|Handle\\.destroy).*",
          "java/util/(Locale|TimeZone)\\.setDefault.*",
          "java/security/Security\\.(add|insert|remove|set).*",
          "java/net/\\w*Socket\\.(<init>\\([^)]|connect|bind|accept|send|receive).*",
          "java/net/(Datagram|Multicast)Socket\\.<init>.*",
          "javax/net/[^.]*\\.create(Server)?Socket.*",
          "java/net/URL\\.(open|getContent).*",
          "java/net/InetAddress\\.(get(All)?ByName|getLocalHost|isReachable).*",
          "java/net/http/HttpClient\\.send.*",
          "java/nio/channels/\\w+\\.open\\(.*",
          "java/nio/file/(Files\\.|FileSystems\\.new|Path\\.(toRealPath|register)).*",
          "java/io/(File(In|Out)putStream|FileReader|FileWriter|RandomAccessFile)\\.<init>.*",
          "java/io/File\\.(create|delete|mkdir|rename|set|list|exists|can|last|length).*",
          "java/io/File\\.is(File|Directory|Hidden).*",
          "java/(io/Print\\w+|util/Formatter)\\.<init>\\(Ljava/(lang/String|io/File);.*",
          "java/util/Scanner\\.<init>\\(Ljava/(io/File|nio/file/Path);.*",
          "java/util/(zip/ZipFile|jar/JarFile|logging/(File|Socket)Handler)\\.<init>.*",
          "java/util/prefs/Preferences\\.(user|system).*",
          "java/(rmi/(Naming|registry/LocateRegistry)|sql/DriverManager|awt/Desktop)\\..*",
          "javax/naming/[^.]*Initial\\w*Context\\.(doLookup|lookup|(re|un)?bind|list|search).*",
          "javax/naming/[^.]*Context\\.(lookup|(re|un)?bind|list|search).*",
          "(javax|jakarta)/mail/Transport\\.(send|connect).*",
          "org/springframework/boot/SpringApplication\\.(run|exit).*",
          "org/springframework/web/client/Rest\\w+\\.(\\w+For[A-Z]|exchange|execute|put|delete).*");
  private static final Pattern TAKES_A_PLACE =
      Pattern.compile("\\([^)]*Ljava/(io/File|nio/file/Path|net/URL);.*");
  private static final Pattern VARYING =
      any(
          "java/lang/System\\.(currentTimeMillis|nanoTime|identityHashCode|getenv|getPropert).*",
          "java/lang/(Integer\\.getInteger|Long\\.getLong|Boolean\\.getBoolean)\\(.*",
          "java/lang/(Strict)?Math\\.random.*",
          "java/lang/Runtime\\.(availableProcessors|\\w+Memory|version).*",
          "java/lang/Thread\\.(getName|getId|threadId|getStackTrace).*",
          "java/lang/management/.*",
          "java/(util|security)/[^.]*Random\\w*\\.(next|ints|longs|doubles|generateSeed).*",
          "java/security/SecureRandom\\.getSeed.*",
          "java/util/(UUID\\.randomUUID|Collections\\.shuffle).*",
          "org/apache/commons/[^.]*/Random\\w*Utils\\..*",
          "java/util/(Locale|TimeZone)\\.getDefault.*",
          "java/(time/ZoneId\\.systemDefault|nio/charset/Charset\\.defaultCharset).*",
          "java/time/[^.]*\\.now\\((Ljava/time/ZoneId;)?\\).*",
          "org/joda/time/\\w+\\.(now|<init>\\(\\)).*",
          "java/util/(Date|GregorianCalendar)\\.<init>\\(\\)V",
          "java/util/\\w*Calendar\\.getInstance.*",
          "java/text/\\w+Format\\.(get\\w*Instance|<init>)\\((?![^)]*(Locale|Symbols);).*",
          "java/io/File\\.get(Absolute|Canonical).*",
          "java/nio/file/Path\\.toAbsolutePath.*");

  /** The last argument is a number of elements. */
  private static final Pattern SIZED =
      any(
          "java/(util|io|lang)/[^.]*(List|Map|Set|table|Vector|Deque|Queue)\\.<init>\\(I\\)V",
          "java/(io/\\w+|lang/StringBu\\w+)\\.<init>\\((Ljava/io/\\w+;)?I\\)V",
          "java/[^.]*\\.(repeat|setLength|setSize|ensureCapacity|allocate\\w*)\\([^)]*I\\).*",
          "java/util/(Arrays\\.copyOf\\w*|\\w+\\.new\\w+(Map|Set))\\([^)]*I\\).*",
          "java/lang/(reflect/Array\\.newInstance\\(Ljava/lang/Class;|String\\.indent\\()I\\).*");

  /** The last but one is. */
  private static final Pattern SIZED_FIRST =
      any("java/util/[^.]*\\.<init>\\(IF\\)V", "java/util/Collections\\.nCopies.*");

  private static final Pattern EXPONENT =
      any(
          "java/math/Big\\w+\\.(pow|shift|setBit|flipBit|setScale|movePoint|scaleBy)\\w*\\(I\\).*",
          "java/math/(BigDecimal\\.valueOf\\(J|MathContext\\.<init>\\()I\\).*");
  private static final Pattern EXPONENT_FIRST =
      any(
          "java/math/BigDecimal\\.(setScale|divide)\\([^)]*I(I|Ljava/math/RoundingMode;)\\).*",
          "java/math/MathContext\\.<init>\\(IL.*");

  private Hazards() {}

  static boolean isForbidden(String call) {
    return FORBIDDEN.matcher(call).matches();
  }

  /** A library that is given a file or an address will open it. */
  static boolean opensArgument(String owner, String descriptor) {
    return !owner.startsWith("java/") && TAKES_A_PLACE.matcher(descriptor).matches();
  }

  static boolean varies(String call) {
    return VARYING.matcher(call).matches();
  }

  /** The code that checks the size which the call asks for, or null. */
  static InsnList sizeCheck(String call) {
    if (!call.startsWith("java/")) {
      return null;
    }
    if (call.startsWith("java/util/stream/IntStream.range")) {
      return Code.list(new InsnNode(Opcodes.DUP2), Code.call(Guard.class, "range", "(II)V"));
    }
    boolean isPower = call.startsWith("java/math/");
    InsnList check = Code.list(Code.call(Guard.class, isPower ? "exponent" : "size", "(I)V"));
    if ((isPower ? EXPONENT : SIZED).matcher(call).matches()) {
      return Code.after(Opcodes.DUP, check);
    }
    if ((isPower ? EXPONENT_FIRST : SIZED_FIRST).matcher(call).matches()) {
      return Code.after(Opcodes.DUP2, Code.after(Opcodes.POP, check));
    }
    return null;
  }

  private static Pattern any(String... patterns) {
    return Pattern.compile(String.join("|", patterns));
  }
}
