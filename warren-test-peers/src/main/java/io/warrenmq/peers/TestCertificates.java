package io.warrenmq.peers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new certificate authority and a server certificate signed by it, as PEM files. Immutable. */
public final class TestCertificates {
  private static final String PASSWORD = "changeit";

  private final Path folder;
  private final SSLContext clientContext;

  private TestCertificates(Path folder, String subjectAlternativeNames)
      throws IOException, GeneralSecurityException {
    this.folder = Files.createTempDirectory(folder, "certificates").toAbsolutePath();
    generate("authority", "-ext", "bc:c", "-ext", "ku:c=keyCertSign");
    generate("server", "-signer", "authority", "-ext", "san=" + subjectAlternativeNames);

    char[] password = PASSWORD.toCharArray();
    KeyStore keys = KeyStore.getInstance(keyStore().toFile(), password);
    writePem(authority(), "CERTIFICATE", keys.getCertificate("authority").getEncoded());
    writePem(serverCertificate(), "CERTIFICATE", keys.getCertificate("server").getEncoded());
    writePem(serverKey(), "PRIVATE KEY", keys.getKey("server", password).getEncoded());

    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    trusted.setCertificateEntry("authority", keys.getCertificate("authority"));

    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(trusted);
    clientContext = SSLContext.getInstance("TLS");
    clientContext.init(null, trust.getTrustManagers(), null);
  }

  /** Makes certificates for {@code localhost} and {@code 127.0.0.1} below a folder. */
  public static TestCertificates create(Path folder) {
    return create(folder, "dns:localhost,ip:127.0.0.1");
  }

  /** Makes certificates for other names, given as keytool takes them: {@code dns:a,ip:10.0.0.1}. */
  public static TestCertificates create(Path folder, String subjectAlternativeNames) {
    try {
      return new TestCertificates(folder, subjectAlternativeNames);
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("Cannot make certificates in " + folder, e);
    }
  }

  /** Returns the authority's certificate. */
  public Path authority() {
    return folder.resolve("authority.pem");
  }

  /** Returns the server's certificate. */
  public Path serverCertificate() {
    return folder.resolve("server.pem");
  }

  /** Returns the server's key, as unencrypted PKCS #8. */
  public Path serverKey() {
    return folder.resolve("server-key.pem");
  }

  /** Returns a context that trusts this authority and no other. */
  public SSLContext clientContext() {
    return clientContext;
  }

  private void generate(String alias, String... options) {
    ProcessBuilder keytool =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    List<String> command = keytool.command();
    command.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-genkeypair", "-keyalg", "EC"));
    command.addAll(List.of("-keystore", keyStore().toString(), "-storepass", PASSWORD));
    command.addAll(List.of("-alias", alias, "-dname", "CN=Test " + alias, "-startdate", "-1d"));
    command.addAll(List.of(options));
    Processes.run(keytool);
  }

  private Path keyStore() {
    return folder.resolve("keys.p12");
  }

  private static void writePem(Path file, String label, byte[] der) throws IOException {
    String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    Files.writeString(
        file, "-----BEGIN " + label + "-----\n" + base64 + "\n-----END " + label + "-----\n");
  }
}
