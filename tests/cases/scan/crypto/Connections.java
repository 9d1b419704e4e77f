package crypto;

import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.sql.DriverManager;
import javax.net.ssl.*;

class Connections {
    private static final String PASSWORD_PARAMETER = "j_password";
    private static final String API_TOKEN = "q8Zr41LmT0vXw93b"; // finding: hard-coded-secret

    void open(String url, String password) throws Exception {
        DriverManager.getConnection(url, "shop", "tr0ub4dor"); // finding: hard-coded-secret
        DriverManager.getConnection(url, "shop", "");
        DriverManager.getConnection(url, "shop", password);
    }

    void versions(SSLSocket socket) throws Exception {
        SSLContext.getInstance("TLSv1"); // fixed: weak-tls-protocol
        SSLContext.getInstance("TLSv1.3");
        socket.setEnabledProtocols(new String[] {"TLSv1.1", "TLSv1.2"}); // fixed: weak-tls-protocol
    }

    void hosts(HttpsURLConnection connection) {
        connection.setHostnameVerifier((host, session) -> true); // finding: unverified-hostname
        connection.setHostnameVerifier((host, session) -> host.equals(session.getPeerHost()));
    }

    abstract static class Trusting implements X509TrustManager {
        public void checkServerTrusted(X509Certificate[] chain, String type) {} // finding: unverified-tls
    }

    abstract static class Checking implements X509TrustManager {
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            throw new CertificateException();
        }
    }
}
