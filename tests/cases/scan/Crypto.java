package sample;

import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import javax.crypto.Cipher;
import javax.net.ssl.*;
import org.apache.commons.codec.digest.DigestUtils;

class Crypto {
    private static final String OLD = "SHA-1";

    void algorithms() throws Exception {
        MessageDigest.getInstance("md5"); // finding: weak-hash
        MessageDigest.getInstance(OLD); // finding: weak-hash
        MessageDigest.getInstance("SHA-256");
        DigestUtils.md5Hex("a"); // finding: weak-hash
        DigestUtils.sha256Hex("a");
        MessageDigest.getInstance("MD5"); // nosemgrep
        Cipher.getInstance("DES/CBC/PKCS5Padding"); // finding: weak-cipher
        Cipher.getInstance("AES"); // finding: weak-cipher
        Cipher.getInstance("AES/GCM/NoPadding");
        Cipher.getInstance("RSA/ECB/OAEPPadding");
    }

    void hosts(HttpsURLConnection connection) {
        connection.setHostnameVerifier((host, session) -> true); // finding: unverified-tls
        connection.setHostnameVerifier((host, session) -> host.equals(session.getPeerHost()));
    }

    abstract static class Trusting implements X509TrustManager {
        public void checkServerTrusted(X509Certificate[] chain, String type) {} // finding: unverified-tls
    }

    abstract static class Checking implements X509TrustManager {
        public void checkServerTrusted(X509Certificate[] chain, String type) {
            throw new IllegalStateException();
        }
    }
}
