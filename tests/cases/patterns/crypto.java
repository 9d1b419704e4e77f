import com.auth0.jwt.JWT;
import com.auth0.jwt.algorithms.Algorithm;
import com.google.common.hash.Hashing;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.security.*;
import java.security.spec.RSAKeyGenParameterSpec;
import java.sql.DriverManager;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
import javax.crypto.*;
import javax.crypto.Mac;
import javax.crypto.spec.*;
import javax.mail.PasswordAuthentication;
import javax.net.ssl.*;
import javax.servlet.http.Cookie;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.http.conn.ssl.NoopHostnameVerifier;
import org.apache.http.conn.ssl.TrustSelfSignedStrategy;
import org.springframework.http.ResponseCookie;

class Crypto {
    // ruleid: hard-coded-secret.variable
    private static final String DB_PASSWORD = "hunter2";

    void calls(String name, byte[] bytes) throws Exception {
        // ruleid: weak-hash, weak-password-hash
        MessageDigest.getInstance(name);
        // ruleid: weak-hash, weak-password-hash
        java.security.MessageDigest.getInstance("SHA1", "SUN");
        // ok: weak-hash, weak-password-hash
        KeyStore.getInstance(name);

        // ruleid: weak-hash.helper, weak-password-hash.helper
        DigestUtils.md5Hex(name);
        // ruleid: weak-hash.helper, weak-password-hash.helper
        Hashing.sha1();
        // ok: weak-hash.helper, weak-password-hash.helper
        Hashing.murmur3_32();

        // ruleid: weak-password-hash.helper
        DigestUtils.sha256Hex(name);

        // ruleid: weak-cipher, rsa-without-padding
        Cipher.getInstance(name);
        // ok: weak-cipher, rsa-without-padding
        KeyGenerator.getInstance(name);

        // ruleid: weak-signature
        Signature.getInstance(name);
        // ok: weak-signature
        KeyFactory.getInstance(name);

        // ruleid: null-cipher
        new NullCipher();
        // ok: null-cipher
        new CipherInputStream(input, cipher);

        // ruleid: static-iv
        new IvParameterSpec(bytes);
        // ruleid: static-iv
        new GCMParameterSpec(128, bytes);
        // ok: static-iv
        cipher.getIV();

        // ruleid: weak-key-size
        pairs.initialize(1024);
        // ruleid: weak-key-size
        new RSAKeyGenParameterSpec(512, exponent);
        // ok: weak-key-size
        pairs.initialize();

        // ruleid: weak-random
        new Random();
        // ruleid: weak-random
        new java.util.Random(7).nextInt();
        // ruleid: weak-random
        Math.random();
        // ruleid: weak-random
        java.lang.Math.random();
        // ruleid: weak-random
        ThreadLocalRandom.current().nextLong();
        // ruleid: weak-random
        new SplittableRandom();
        // ok: weak-random
        new SecureRandom();

        // ruleid: weak-random.helper
        RandomStringUtils.randomNumeric(6);
        // ok: weak-random.helper
        StringUtils.trim(name);

        // ruleid: predictable-seed
        new SecureRandom(bytes);
        // ruleid: predictable-seed
        random.setSeed(1);
        // ok: predictable-seed
        random.generateSeed(8);

        // ruleid: unverified-tls
        builder.trustManager(InsecureTrustManagerFactory.INSTANCE);
        // ruleid: unverified-tls
        builder.loadTrustMaterial(null, new TrustSelfSignedStrategy());
        // ok: unverified-tls
        builder.loadTrustMaterial(store, null);

        // ruleid: unverified-tls.lambda, unverified-hostname.lambda
        connection.setHostnameVerifier((host, session) -> true);
        // ruleid: unverified-tls.lambda, unverified-hostname.lambda
        connection.setHostnameVerifier((String host, SSLSession session) -> { log(host); return true; });
        // ok: unverified-tls.lambda, unverified-hostname.lambda
        connection.setHostnameVerifier((host, session) -> host.isEmpty());

        // ruleid: unverified-hostname
        builder.setSSLHostnameVerifier(NoopHostnameVerifier.INSTANCE);
        // ruleid: unverified-hostname
        builder.setHostnameVerifier(SSLSocketFactory.ALLOW_ALL_HOSTNAME_VERIFIER);
        // ok: unverified-hostname
        builder.setSSLHostnameVerifier(new DefaultHostnameVerifier());

        // ruleid: weak-tls-protocol
        SSLContext.getInstance(name);
        // ruleid: weak-tls-protocol
        socket.setEnabledProtocols(names);
        // ok: weak-tls-protocol
        SSLContext.getDefault();

        // ruleid: insecure-cookie, cookie-without-httponly
        new Cookie("id", name);
        // ruleid: insecure-cookie, cookie-without-httponly
        new jakarta.servlet.http.Cookie("id", name);
        // ruleid: insecure-cookie, cookie-without-httponly
        ResponseCookie.from("id", name).build();
        // ok: insecure-cookie, cookie-without-httponly
        request.getCookies();

        // ruleid: insecure-cookie
        cookie.setSecure(false);
        // ok: insecure-cookie
        cookie.setSecure(true);

        // ruleid: cookie-without-httponly
        cookie.setHttpOnly(false);
        // ok: cookie-without-httponly
        cookie.setHttpOnly(true);

        // ruleid: hard-coded-key
        new SecretKeySpec(bytes, "AES");
        // ruleid: hard-coded-key
        Algorithm.HMAC256(name);
        // ruleid: hard-coded-key
        builder.signWith(algorithm, name);
        // ok: hard-coded-key
        keys.generateKey();

        // ruleid: hard-coded-secret
        DriverManager.getConnection(url, user, name);
        // ruleid: hard-coded-secret
        source.setPassword(name);
        // ruleid: hard-coded-secret
        new PasswordAuthentication(user, name);
        // ruleid: hard-coded-secret
        new KeyStore.PasswordProtection(letters);
        // ok: hard-coded-secret
        DriverManager.getConnection(url);

        // ruleid: hard-coded-secret.setting
        settings.put("password", name);
        // ruleid: hard-coded-secret.setting
        settings.put(Context.SECURITY_CREDENTIALS, name);
        // ok: hard-coded-secret.setting
        settings.put("user", name);

        // ruleid: hard-coded-secret.variable
        String apiKey = "k3y";
        // ruleid: hard-coded-secret.variable
        this.password = "hunter2";
        // ruleid: hard-coded-secret.variable
        char[] storePassword = "hunter2".toCharArray();
        // ok: hard-coded-secret.variable
        String title = "hunter2";

        // ruleid: hard-coded-secret.comparison, timing-unsafe-comparison.text
        "hunter2".equals(user.getPassword());
        // ok: hard-coded-secret.comparison, timing-unsafe-comparison.text
        user.getPassword().isEmpty();

        // ruleid: timing-unsafe-comparison
        Arrays.equals(bytes, expected);
        // ok: timing-unsafe-comparison
        MessageDigest.isEqual(bytes, expected);

        // ruleid: unverified-jwt
        parser.parseClaimsJwt(name);
        // ruleid: unverified-jwt
        JWT.decode(name);
        // ok: unverified-jwt
        parser.parseClaimsJws(name);
    }

    // ruleid: unverified-tls
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {}

    // ok: unverified-tls
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    // ruleid: unverified-hostname
    public boolean verify(String host, SSLSession session) { return true; }
}
