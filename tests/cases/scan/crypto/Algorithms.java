package crypto;

import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.Signature;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.NullCipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

class Algorithms {
    private static final String OLD = "SHA-1";
    private static final String SECRET_KEY = "0a1b2c3d4e5f6a7b";
    private static final byte[] VECTOR = {1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8};

    void hashes() throws Exception {
        MessageDigest.getInstance("md5"); // finding: weak-hash
        MessageDigest.getInstance(OLD); // finding: weak-hash
        MessageDigest.getInstance("SHA-256");
        MessageDigest.getInstance("MD5"); // nosemgrep
    }

    boolean same(byte[] left, byte[] right) throws Exception {
        MessageDigest digest = MessageDigest.getInstance("MD5"); // fixed: weak-hash
        byte[] first = digest.digest(left);
        return Arrays.equals(first, digest.digest(right));
    }

    byte[] stored(String password) throws Exception {
        return MessageDigest.getInstance("MD5").digest(password.getBytes()); // finding: weak-password-hash
    }

    void ciphers() throws Exception {
        Cipher.getInstance("DES/CBC/PKCS5Padding"); // finding: weak-cipher
        Cipher.getInstance("AES"); // finding: weak-cipher
        Cipher.getInstance("AES/GCM/NoPadding");
        Cipher.getInstance("RSA/ECB/OAEPPadding");
        Cipher.getInstance("RSA/ECB/NoPadding"); // finding: rsa-without-padding
        Signature.getInstance("SHA1withRSA"); // finding: weak-signature
        Signature.getInstance("SHA256withRSA");
        new NullCipher(); // finding: null-cipher
    }

    void keys(Cipher cipher) throws Exception {
        KeyPairGenerator pairs = KeyPairGenerator.getInstance("RSA");
        pairs.initialize(768); // fixed: weak-key-size
        SecretKeySpec key = new SecretKeySpec(SECRET_KEY.getBytes(), "AES"); // finding: hard-coded-key
        cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(VECTOR)); // finding: static-iv
        cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(VECTOR));
        byte[] nonce = new byte[12];
        new SecureRandom().nextBytes(nonce);
        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce));
    }

    boolean isAuthentic(Mac mac, byte[] body, byte[] given) {
        byte[] expected = mac.doFinal(body);
        return Arrays.equals(expected, given); // fixed: timing-unsafe-comparison
    }
}
