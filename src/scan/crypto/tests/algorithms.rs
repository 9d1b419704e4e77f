use super::{assert_has, assert_tells, class, method};

#[test]
fn names_of_algorithms_are_told_apart() {
    let named = |rule, class: &'static str| {
        move |name: &str| method(rule, &format!("«{class}.getInstance(\"{name}\")»;"))
    };
    assert_tells(named("weak-hash", "MessageDigest"), &["md5", "SHA", "SHA-1"], &["sha-384"]);
    assert_tells(
        named("weak-cipher", "Cipher"),
        &["DESede/CBC/NoPadding", "AES", "AES_256/ECB/NoPadding", "PBEWithMD5AndDES"],
        &["AES/CCM/NoPadding", "AESWrap", "RSA/ECB/PKCS1Padding", "PBEWithHmacSHA256AndAES_128"],
    );
    assert_tells(named("rsa-without-padding", "Cipher"), &["RSA/None/NoPadding"], &["RSA"]);
    assert_tells(named("weak-signature", "Signature"), &["MD5withRSA"], &["SHA256withDSA"]);
    assert_tells(named("weak-tls-protocol", "SSLContext"), &["SSLv3", "TLSv1"], &["SSL", "TLS"]);
}

#[test]
fn a_password_s_hash_is_one_finding() {
    let hashed = "String password = s; byte[] input = password.getBytes();
        MessageDigest d = «MessageDigest.getInstance(\"MD5\")»; d.update(input); d.digest();";
    let other = "String passwordFile = s; «MessageDigest.getInstance(\"MD5\")».digest(b);";
    assert_tells(|it| method("weak-password-hash", it), &[hashed], &[other]);
    assert_tells(|it| method("weak-hash", it), &[other], &[hashed]);
    assert!(method("weak-password-hash", hashed).declined().could_harm);
}

#[test]
fn a_hash_is_replaced_only_if_it_meets_nothing_but_its_own_kind() {
    let compared = |other: &str| {
        let made = "MessageDigest d = «MessageDigest.getInstance(\"MD5\")»;";
        method("weak-hash", &format!("{made} Arrays.equals(d.digest(b), {other});"))
    };
    assert_has(&compared("d.digest(s.getBytes())").fixed(), "getInstance(\"SHA-256\")");
    assert!(compared("b").declined().could_harm);
}

#[test]
fn a_vector_is_static_unless_something_fills_it() {
    assert_tells(
        |it| method("static-iv", it),
        &[
            "«new IvParameterSpec(new byte[16])»;",
            "byte[] iv = \"0123456789abcdef\".getBytes(); «new GCMParameterSpec(128, iv)»;",
        ],
        &[
            "«new IvParameterSpec(b)»;",
            "byte[] iv = new byte[16]; new SecureRandom().nextBytes(iv); «new IvParameterSpec(iv)»;",
            "byte[] iv = new byte[16]; iv[0] = b[0]; «new IvParameterSpec(iv)»;",
            "byte[] iv = new byte[16]; System.arraycopy(b, 0, iv, 0, 16); «new IvParameterSpec(iv)»;",
        ],
    );
}

#[test]
fn a_key_grows_unless_its_block_size_is_written_down() {
    let sized = |name: &str, more: &str| {
        let made = format!("KeyPairGenerator g = KeyPairGenerator.getInstance(\"{name}\");");
        method("weak-key-size", &format!("int bits = 1024; {made} «g.initialize(bits)»; {more}"))
    };
    assert_has(&sized("RSA", "").fixed(), "int bits = 2048;");
    assert!(sized("RSA", "int block = 117;").declined().could_harm);
    assert!(sized("DH", "").at_level(7).declined().could_harm);
    assert_eq!(sized("EC", "").seen(), None);
}

#[test]
fn withdrawn_protocols_give_way_to_current_ones() {
    let context = method("weak-tls-protocol", "«SSLContext.getInstance(\"TLSv1\")»;");
    assert_has(&context.fixed(), "getInstance(\"TLS\")");
    let list =
        "void f(SSLSocket s) { «s.setEnabledProtocols(new String[] {\"SSLv3\", \"TLSv1\"})»; }";
    assert_has(&class("weak-tls-protocol", list).fixed(), "{\"TLSv1.2\"}");
}

#[test]
fn a_trust_manager_must_be_able_to_refuse() {
    assert_tells(
        |it| class("unverified-tls", &format!("«void checkServerTrusted(Object c) {{ {it} }}»")),
        &["", "System.out.println(c.toString());", "try { d.check(c); } catch (Exception e) {}"],
        &["d.check(c);", "try { d.check(c); } catch (Exception e) { throw e; }"],
    );
    assert_tells(
        |it| method("unverified-hostname", it),
        &[
            "HostnameVerifier v = «(h, x) -> true»;",
            "c.setHostnameVerifier(«(h, x) -> { return true; }»);",
        ],
        &[
            "list(«(h, x) -> true»);",
            "c.setHostnameVerifier(«(h, x) -> { if (h == s) return false; return true; }»);",
        ],
    );
}

#[test]
fn a_mac_is_compared_in_constant_time_and_a_checksum_need_not_be() {
    let mac = "byte[] sign(Mac m) { return m.doFinal(); }
        boolean f(Mac m, byte[] given) { return «Arrays.equals(sign(m), given)»; }";
    assert_has(
        &class("timing-unsafe-comparison", mac).fixed(),
        "MessageDigest.isEqual(sign(m), given)",
    );
    let checksum = "«Arrays.equals(MessageDigest.getInstance(s).digest(b), b)»;";
    assert_eq!(method("timing-unsafe-comparison", checksum).seen(), None);
}

#[test]
fn a_token_may_be_decoded_where_it_is_verified_too() {
    assert_tells(
        |it| method("unverified-jwt", it),
        &["«JWT.decode(s)».getSubject();", "«Jwts.parser().setSigningKey(b).parse(s)»;"],
        &["«JWT.decode(s)».getExpiresAt();", "«JWT.decode(s)».getSubject(); verifier.verify(s);"],
    );
}
