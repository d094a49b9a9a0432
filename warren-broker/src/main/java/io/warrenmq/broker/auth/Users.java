package io.warrenmq.broker.auth;

import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.store.Definitions;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The broker's users, kept durably. Safe for any thread. */
public final class Users {
  /** Its password is known to all, so it may log in from loopback only. */
  public static final String GUEST = "guest";

  private static final String KIND = "user";

  /** Checked for a user that does not exist, so that the time taken does not tell. */
  private static final PasswordHash NOBODY = new PasswordHash(PasswordHash.SHA_256, "");

  private final Definitions definitions;
  private final Map<String, User> byName = new ConcurrentHashMap<>();
  private final Map<String, Long> ids = new HashMap<>();
  private final AtomicLong version = new AtomicLong();
  private volatile @Nullable User owner;

  public Users(Definitions definitions) {
    this.definitions = definitions;
    definitions.forEachRecovered(
        KIND,
        (fields, id) -> {
          User user = User.fromDefinition(fields);
          byName.put(user.name(), user);
          ids.put(user.name(), id);
        });
  }

  /**
   * Lets the program that embeds the broker in, with every right, for as long as this broker runs.
   * This user is neither stored nor listed.
   */
  public void admitOwner(String name, String password) {
    owner = new User(name, PasswordHash.of(password), List.of("administrator"), Map.of());
  }

  public User owner() {
    return Objects.requireNonNull(owner);
  }

  /** The user if the password is right and the peer may use it, else null. */
  public @Nullable User authenticate(String name, byte[] password, SocketAddress peer) {
    User embedding = owner;
    if (embedding != null
        && embedding.name().equals(name)
        && embedding.password().matches(password)) {
      return embedding;
    }
    User user = byName.get(name);
    boolean matches = (user == null ? NOBODY : user.password()).matches(password);
    return matches && mayComeFrom(name, peer) ? user : null;
  }

  /** For the log alone. It quotes no unknown name, which may be a password in the wrong place. */
  public String whyRefused(String name, SocketAddress peer) {
    if (!byName.containsKey(name)) {
      return "no stored user has that name";
    }
    return mayComeFrom(name, peer)
        ? "the password of '" + name + "' is wrong"
        : "'" + name + "' may log in from loopback only";
  }

  private static boolean mayComeFrom(String name, SocketAddress peer) {
    return !name.equals(GUEST)
        || (peer instanceof InetSocketAddress address && address.getAddress().isLoopbackAddress());
  }

  /** What a user who has logged in may do in the virtual host now, or null if nothing. */
  @SuppressWarnings("ReferenceEquality") // A stored user may have the owner's name.
  public @Nullable Permission permission(User user, String virtualHost) {
    if (user == owner) {
      return Permission.ALL;
    }
    User current = byName.get(user.name());
    return current == null ? null : current.permissions().get(virtualHost);
  }

  /** Rises with every change, so that what was checked before can be checked again. */
  public long version() {
    return version.get();
  }

  public @Nullable User find(String name) {
    return byName.get(name);
  }

  public List<User> all() {
    return byName.values().stream().sorted(Comparator.comparing(User::name)).toList();
  }

  /** Adds a user, or gives one that exists a new password and tags. */
  public synchronized void put(String name, PasswordHash password, List<String> tags) {
    User old = byName.get(Wire.requireShortString(name));
    save(new User(name, password, tags, old == null ? Map.of() : old.permissions()));
  }

  /** Sets or, with null, takes away a permission. Returns false if there is no such user. */
  public synchronized boolean permit(
      String name, String virtualHost, @Nullable Permission permission) {
    User user = byName.get(name);
    if (user != null) {
      save(user.withPermission(virtualHost, permission));
    }
    return user != null;
  }

  public synchronized void forgetVirtualHost(String virtualHost) {
    for (User user : all()) {
      if (user.permissions().containsKey(virtualHost)) {
        save(user.withPermission(virtualHost, null));
      }
    }
  }

  /** Returns false if there is no such user. */
  public synchronized boolean delete(String name) {
    Long id = ids.remove(name);
    if (id != null) {
      definitions.delete(id);
      byName.remove(name);
      version.incrementAndGet();
    }
    return id != null;
  }

  private void save(User user) {
    long id = ids.computeIfAbsent(user.name(), _ -> definitions.newId());
    definitions.save(id, KIND, user.toDefinition());
    byName.put(user.name(), user);
    version.incrementAndGet();
  }
}
