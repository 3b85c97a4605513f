package dev.baton.shared.access;

import dev.baton.shared.Hashes;
import dev.baton.shared.Lists;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The latest token to bear a name. The item outlives the token, so that the next has a new serial.
 *
 * @param serial 1 for the first token of this name, then one more for each
 * @param hashes the SHA-256 of each text that opens it; several if its creation was repeated
 * @param makers the actor that made it, the one that made that, and so on
 */
public record Token(
    String name,
    int serial,
    List<String> hashes,
    List<Scope> scopes,
    List<String> makers,
    Instant createdAt,
    @Nullable Instant expiresAt,
    @Nullable Origin origin,
    @Nullable Revocation revoked)
    implements Stored {

  public static final String PARTITION = "tokens";
  static final ItemType<Token> TYPE = new ItemType<>(Token.class, 1);

  private static final int MAX_HASHES = 20;

  /**
   * The request that made it.
   *
   * @param key a hash of its caller and its idempotency key
   * @param fingerprint a hash of its body
   */
  public record Origin(String key, String fingerprint) {}

  /** Who ended it, and when. */
  public record Revocation(String by, Instant at) {}

  static Key key(String name) {
    return new Key(PARTITION, name);
  }

  public String actor() {
    return serial == 1 ? name : name + "#" + serial;
  }

  public boolean hasExpired(Instant now) {
    return expiresAt != null && !now.isBefore(expiresAt);
  }

  public boolean isLive(Instant now) {
    return revoked == null && !hasExpired(now);
  }

  boolean isOpenedBy(String sha256) {
    return hashes.stream().anyMatch(hash -> Hashes.same(hash, sha256));
  }

  Principal principal() {
    return new Principal(actor(), scopes, expiresAt, makers);
  }

  Token alsoOpenedBy(Bearer bearer) {
    List<String> all = Lists.plus(hashes, bearer.sha256());
    List<String> latest = all.subList(Math.max(0, all.size() - MAX_HASHES), all.size());
    return new Token(name, serial, latest, scopes, makers, createdAt, expiresAt, origin, revoked);
  }

  Token with(Revocation how) {
    return new Token(name, serial, hashes, scopes, makers, createdAt, expiresAt, origin, how);
  }
}
