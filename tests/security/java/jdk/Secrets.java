package shop.jdk;

import java.security.*;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import org.apache.commons.codec.digest.DigestUtils;

class Secrets {
    private static final String LEGACY = "DESede/CBC/PKCS5Padding";

    void algorithms(String text) throws GeneralSecurityException {
        Cipher.getInstance(LEGACY); // expect: weak-cipher
        Cipher.getInstance("AES"); // expect: weak-cipher
        Cipher.getInstance("AES/GCM/NoPadding"); // expect: clean
        Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding"); // expect: clean
        MessageDigest.getInstance("sha-1"); // expect: weak-hash
        MessageDigest.getInstance("SHA-512"); // expect: clean
        DigestUtils.md5Hex(text); // expect: weak-hash
        DigestUtils.sha256Hex(text); // expect: clean
    }

    String resetToken() {
        return Long.toHexString(new Random().nextLong()); // expect: weak-randomness
    }

    String sessionToken() throws GeneralSecurityException {
        Random generator = SecureRandom.getInstanceStrong();
        return Long.toHexString(generator.nextLong()); // expect: clean
    }

    IvParameterSpec vector() {
        byte[] bytes = new byte[16];
        new Random().nextBytes(bytes); // expect: weak-randomness
        return new IvParameterSpec(bytes);
    }

    double jitter() {
        return Math.random() * 100; // expect: clean
    }
}
