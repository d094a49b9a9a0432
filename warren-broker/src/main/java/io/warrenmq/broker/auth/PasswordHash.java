package io.warrenmq.broker.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;

/**
 * A password in RabbitMQ's form, so that users can move between the two: in Base64, four bytes of
 * salt and then the digest of salt and password. An empty hash matches no password.
 *
 * @param algorithm RabbitMQ's name for the digest
 */
public record PasswordHash(String algorithm, String base64) {
  public static final String SHA_256 = "rabbit_password_hashing_sha256";

  private static final Map<String, String> DIGESTS =
      Map.of(
          SHA_256,
          "SHA-256",
          "rabbit_password_hashing_sha512",
          "SHA-512",
          "rabbit_password_hashing_md5",
          "MD5");
  private static final int SALT_BYTES = 4;
  private static final SecureRandom random = new SecureRandom();

  public PasswordHash {
    if (!DIGESTS.containsKey(algorithm)) {
      throw new IllegalArgumentException("unknown password hashing algorithm '" + algorithm + "'");
    }
    try {
      Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException malformed) {
      throw new IllegalArgumentException("a password hash must be Base64", malformed);
    }
  }

  public static PasswordHash of(String password) {
    byte[] salt = new byte[SALT_BYTES];
    random.nextBytes(salt);
    byte[] salted = salted(SHA_256, salt, password.getBytes(UTF_8));
    return new PasswordHash(SHA_256, Base64.getEncoder().encodeToString(salted));
  }

  /** Takes the same time wherever the digests differ. */
  boolean matches(byte[] password) {
    byte[] stored = Base64.getDecoder().decode(base64);
    return MessageDigest.isEqual(
        salted(algorithm, Arrays.copyOf(stored, SALT_BYTES), password), stored);
  }

  private static byte[] salted(String algorithm, byte[] salt, byte[] password) {
    try {
      MessageDigest digest = MessageDigest.getInstance(DIGESTS.get(algorithm));
      digest.update(salt);
      byte[] hash = digest.digest(password);
      byte[] salted = Arrays.copyOf(salt, SALT_BYTES + hash.length);
      System.arraycopy(hash, 0, salted, SALT_BYTES, hash.length);
      return salted;
    } catch (NoSuchAlgorithmException missing) {
      throw new IllegalStateException("this JDK lacks the digest for " + algorithm, missing);
    }
  }

  @Override
  public String toString() {
    return algorithm;
  }
}
