use super::{assert_has, assert_tells, class, is_flaw, method};

#[test]
fn only_a_secret_needs_a_secure_generator() {
    assert_tells(
        |it| method("weak-random", it),
        &[
            "double d = «Math.random()»; new Cookie(s, Double.toString(d).substring(2));",
            "«new Random()».nextBytes(b); String v = Lib.encoder().encodeForBase64(b, true); new Cookie(s, v);",
            "«new Random()».nextBytes(b); new SecretKeySpec(b, s);",
            "char[] c = new char[8]; c[0] = s.toCharArray()[«new Random()».nextInt(9)]; user.setPassword(new String(c));",
            "String nonce = new java.math.BigInteger(130, «new Random()»).toString(32);",
            "String otp = \"\"; otp += «new Random()».nextInt(10);",
            "String apiKey = «new Random()».ints(8).mapToObj(Integer::toString).collect(joining());",
        ],
        &[
            "int key = «new Random()».nextInt(); String cacheKey = s + key;",
            "int tokenCount = «new Random()».nextInt(9);",
            "String token = s.split(s)[«new Random()».nextInt(9)];",
            "String token = «Math.random()» < 0.5 ? s : null;",
            "String token = List.of(s).get(«new Random()».nextInt(9));",
            "Collections.shuffle(tokens, «new Random()»);",
            "String password = generatePassword(8 + «new Random()».nextInt(4));",
        ],
    );
}

#[test]
fn output_is_followed_to_callers_but_not_through_a_shared_helper() {
    let helper = class("weak-random", "static String text() { return \"\" + «Math.random()»; }");
    assert!(!is_flaw(&helper));
    assert!(is_flaw(&helper.beside("class B { String resetToken = A.text(); }")));
    let shared = "static String hex(long n) { return Long.toHexString(n); }
        String colour = hex(«new Random()».nextLong());
        String token = hex(new SecureRandom().nextLong());";
    assert!(!is_flaw(&class("weak-random", shared)));
}

#[test]
fn each_kind_of_generator_is_replaced() {
    let fixed = |body: &str| method("weak-random", body).at_level(8).fixed();
    assert_has(
        &fixed("Random r = «new Random(System.nanoTime())»; long salt = r.nextLong();"),
        "Random r = new SecureRandom();",
    );
    assert_has(
        &fixed("SplittableRandom r = «new SplittableRandom()»; long salt = r.nextLong();"),
        "SecureRandom r = new SecureRandom();",
    );
    assert_has(
        &fixed("String otp = s + «ThreadLocalRandom.current()».nextInt(1000, 10000);"),
        "s + (1000 + new SecureRandom().nextInt(9000));",
    );
}

#[test]
fn a_loop_gets_one_generator() {
    let main = "public static void main(String[] a) {
        String otp = \"\";
        for (int i = 0; i < 6; i++) otp += (int) («Math.random()» * 10);
        System.out.print(otp.matches(\"[0-9]{6}\"));
    }";
    let (text, printed) = class("weak-random", main).fixed_and_run();
    assert_has(
        &text,
        "{\n    private static final SecureRandom SECURE_RANDOM = new SecureRandom();\n\n",
    );
    assert_has(&text, "(int) (SECURE_RANDOM.nextDouble() * 10)");
    assert_eq!(printed.trim(), "true");
}

#[test]
fn commons_lang_is_given_a_generator() {
    let library = "class RandomStringUtils { static String random(int count, int from, int to,
        boolean letters, boolean digits, char[] set, java.util.Random random) { return null; } }";
    let case = method("weak-random", "String otp = «RandomStringUtils.randomNumeric(6)»;");
    assert_has(
        &case.beside(library).fixed(),
        "random(6, 0, 0, false, true, null, new SecureRandom())",
    );
}

#[test]
fn a_sequence_that_is_meant_to_repeat_stays() {
    for made in ["«new Random(42)»;", "«new Random()»; r.setSeed(s.length());"] {
        let body = format!("Random r = {made} long token = r.nextLong();");
        assert!(method("weak-random", &body).declined().could_harm);
    }
}

#[test]
fn a_guessable_seed_goes_unless_it_derives_a_key() {
    let seeded = |body: &str| method("predictable-seed", body);
    let clock = "SecureRandom r = new SecureRandom();\n        long now = System.nanoTime();\n        \
                 «r.setSeed(now)»;\n        r.nextInt();";
    assert_has(&seeded(clock).fixed(), "new SecureRandom();\n        r.nextInt();");
    let derived = "KeyGenerator.getInstance(s).init(128, «new SecureRandom(\"a\".getBytes())»);";
    assert!(seeded(derived).declined().could_harm);
    let others = [
        "Random r = new Random(); «r.setSeed(1)»;",
        "SecureRandom r = new SecureRandom(); r.nextInt(); «r.setSeed(1)»;",
        "«new SecureRandom(b)»;",
    ];
    assert_tells(seeded, &[], &others);
}
