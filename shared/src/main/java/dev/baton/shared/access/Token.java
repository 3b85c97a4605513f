package dev.baton.shared.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The latest token to bear a name. The item outlives the token, so that the next has a new serial.
 *
 * @param serial 1 for the first token of this name, then one more for each
 * @param sha256 of the bearer's text, which is stored nowhere
 * @param makers the actor that made it, the one that made that, and so on
 */
public record Token(
    String name,
    int serial,
    String sha256,
    List<Scope> scopes,
    List<String> makers,
    Instant createdAt,
    @Nullable Instant expiresAt,
    @Nullable Revocation revoked)
    implements Stored {

  public static final String PARTITION = "tokens";
  static final ItemType<Token> TYPE = new ItemType<>(Token.class, 1);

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

  boolean isOpenedBy(Bearer bearer) {
    return MessageDigest.isEqual(sha256.getBytes(UTF_8), bearer.sha256().getBytes(UTF_8));
  }

  Principal principal() {
    return new Principal(actor(), scopes, expiresAt, makers);
  }
}
