package io.warrenmq.broker.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.broker.capacity.Alarms;
import io.warrenmq.broker.store.LocalDisk;
import io.warrenmq.broker.store.Store;
import io.warrenmq.broker.store.StoreSettings;
import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class UsersTest {
  @TempDir Path folder;
  private LocalDisk disk;
  private Store store;
  private Users users;

  @BeforeEach
  void open() throws Exception {
    disk = LocalDisk.open(folder.resolve("data"));
    store = new Store(disk, new StoreSettings(1 << 20, 1 << 18, 0), new Alarms());
    users = new Users(store.definitions());
  }

  @AfterEach
  void close() throws Exception {
    store.close();
    disk.close();
  }

  /** The address is only handed to the check; nothing connects to it. */
  private boolean admits(String user, String password, String peer) throws Exception {
    return users.authenticate(
            user, password.getBytes(UTF_8), new InetSocketAddress(InetAddress.getByName(peer), 1))
        != null;
  }

  @Test
  void theReasonForARefusalQuotesNoUnknownName() throws Exception {
    users.put("guest", PasswordHash.of("guest"), List.of());
    InetSocketAddress near = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
    InetSocketAddress far = new InetSocketAddress(InetAddress.getByName("192.0.2.1"), 1);

    assertThat(users.whyRefused("guest", near)).contains("password of 'guest'");
    assertThat(users.whyRefused("guest", far)).contains("loopback only");
    assertThat(users.whyRefused("s3cret", near))
        .contains("no stored user")
        .doesNotContain("s3cret");
  }

  @Test
  void guestLogsInFromLoopbackOnly() throws Exception {
    users.put("guest", PasswordHash.of("guest"), List.of());
    users.put("shop", PasswordHash.of("secret"), List.of());

    assertThat(admits("guest", "guest", "127.0.0.1")).isTrue();
    assertThat(admits("guest", "guest", "::1")).isTrue();
    assertThat(admits("guest", "guest", "192.0.2.1")).isFalse();
    assertThat(admits("guest", "guest", "2001:db8::1")).isFalse();
    assertThat(admits("shop", "secret", "192.0.2.1")).isTrue();
  }

  @Test
  void refusesAWrongPasswordAnUnknownUserAndAUserWithNoPassword() throws Exception {
    users.put("shop", PasswordHash.of("secret"), List.of());
    users.put("nopass", new PasswordHash(PasswordHash.SHA_256, ""), List.of());

    assertThat(admits("shop", "Secret", "127.0.0.1")).isFalse();
    assertThat(admits("nobody", "", "127.0.0.1")).isFalse();
    assertThat(admits("nopass", "", "127.0.0.1")).isFalse();
  }

  @Test
  void takesAHashThatRabbitMqMade() throws Exception {
    // From rabbitmqctl hash_password.
    users.put(
        "moved",
        new PasswordHash(PasswordHash.SHA_256, "169u3j3jU9wlfNfhTGh+tApEkvrK8xwlqUEhtLmvH3St30+L"),
        List.of());

    assertThat(admits("moved", "s3cret", "127.0.0.1")).isTrue();
  }

  @Test
  void usersLastThroughARestartAndTheirPasswordsAreNotOnDisk() throws Exception {
    users.put("shop", PasswordHash.of("a-long-secret"), List.of("monitoring"));
    users.permit("shop", "/", Permission.of("^shop-", "", ".*"));
    close();
    for (File file : disk.directory().toFile().listFiles()) {
      assertThat(Files.readString(file.toPath(), ISO_8859_1)).doesNotContain("a-long-secret");
    }
    open();

    assertThat(admits("shop", "a-long-secret", "127.0.0.1")).isTrue();
    Permission permission = users.permission(users.find("shop"), "/");
    assertThat(permission.allows(Permission.Kind.CONFIGURE, "shop-orders")).isTrue();
    assertThat(permission.allows(Permission.Kind.WRITE, "shop-orders")).isFalse();
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no POSIX permissions")
  void theDataDirectoryIsItsOwnersAlone() throws Exception {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(disk.directory())))
        .isEqualTo("rwx------");
  }
}
