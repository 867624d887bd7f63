import freemarker.template.Configuration;
import io.jsonwebtoken.Jwts;
import java.security.*;
import java.security.cert.X509Certificate;
import javax.crypto.spec.*;
import javax.net.ssl.*;
import javax.servlet.http.*;
import org.slf4j.Logger;
import org.springframework.security.config.annotation.web.builders.WebSecurity;
import org.springframework.web.cors.CorsConfiguration;

class Settings extends HttpServlet {
    static final String KEY = "correct horse battery";
    Logger log;

    static class Trusting implements X509TrustManager {
        public void checkClientTrusted(X509Certificate[] chain, String type) {} // expect: clean
        public void checkServerTrusted(X509Certificate[] chain, String type) {} // expect: disabled-certificate-check
        public X509Certificate[] getAcceptedIssuers() { return null; }
    }

    void connect(HttpsURLConnection connection) {
        connection.setHostnameVerifier((host, session) -> true); // expect: disabled-certificate-check
        connection.setHostnameVerifier((host, session) -> host.equals("a")); // expect: clean
    }

    void encrypt(byte[] key) throws Exception {
        new SecretKeySpec(KEY.getBytes("UTF-8"), "AES"); // expect: hardcoded-secret
        new SecretKeySpec(key, "AES"); // expect: clean
        new IvParameterSpec(new byte[16]); // expect: fixed-iv
        byte[] iv = new byte[16];
        new SecureRandom().nextBytes(iv);
        new IvParameterSpec(iv); // expect: clean
        KeyPairGenerator.getInstance("RSA").initialize(1024); // expect: weak-key
        KeyPairGenerator.getInstance("EC").initialize(256); // expect: clean
    }

    void configure(CorsConfiguration cors, WebSecurity web, Configuration templates) {
        cors.addAllowedOriginPattern("*");
        cors.setAllowCredentials(true); // expect: permissive-cors
        web.debug(true); // expect: debug-mode
        templates.setAutoEscapingPolicy(Configuration.DISABLE_AUTO_ESCAPING_POLICY); // expect: disabled-escaping
    }

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws java.io.IOException {
        String password = request.getParameter("password");
        log.info("login with {}", password); // expect: secret-in-log
        Jwts.parser().parseClaimsJwt(request.getHeader("token")); // expect: unverified-token
        new Cookie("session", "1").setHttpOnly(false); // expect: script-readable-cookie
        try {
            encrypt(null);
        } catch (Exception error) {
            error.printStackTrace(response.getWriter()); // expect: stack-trace-exposure
        }
    }

    void install() throws java.io.IOException {
        new java.net.URL("http://files.example.com/tool.jar").openStream().close(); // expect: insecure-download
        new java.net.URL("https://files.example.com/tool.jar").openStream().close(); // expect: clean
    }

    int digits(SecureRandom random) {
        byte[] bytes = new byte[2];
        random.nextBytes(bytes);
        int uneven = (bytes[0] & 0xff) % 10; // expect: biased-randomness
        return uneven + (bytes[1] & 0xff) % 16; // expect: clean
    }
}
