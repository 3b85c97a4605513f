package dev.baton.shared.access;

import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored tokens. Nothing is cached, so a revocation holds from the next request. */
public final class Keyring {
  private final Platform platform;
  private final Table table;

  public Keyring(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /**
   * Whose token this is, by one read. Only its true holder is told that it has ended.
   *
   * @throws Refusal if it has expired or been revoked
   */
  public Optional<Principal> authenticate(Bearer bearer) {
    return authenticate(bearer.name(), bearer.sha256());
  }

  /** The same, for what acts on behalf of the token that has this hash. */
  public Optional<Principal> authenticate(String name, String sha256) {
    return table
        .find(Token.TYPE, Token.key(name))
        .map(Row::value)
        .filter(token -> token.isOpenedBy(sha256))
        .map(this::requireLive);
  }

  /** By name, with those that have ended. */
  public Page<Token> list(@Nullable String after, int limit) {
    Page<Row<Token>> page =
        table.list(Token.TYPE, Token.PARTITION, Store.Order.ASCENDING, after, limit);
    return new Page<>(page.items().stream().map(Row::value).toList(), page.next());
  }

  public Token get(Principal caller, String name) {
    return managed(caller, name).value();
  }

  /** Revoking twice is the same as once. */
  public Token revoke(Principal caller, String name) {
    Token.Revocation how = new Token.Revocation(caller.actor(), platform.now());
    return table
        .update(() -> managed(caller, name), it -> it.revoked() == null ? it.with(how) : it)
        .value();
  }

  /** The tokens that still work, by name. */
  public List<Token> live() {
    return table.all(Token.TYPE, Token.PARTITION).stream()
        .map(Row::value)
        .filter(token -> token.isLive(platform.now()))
        .toList();
  }

  /** The tokens that still work and that this one made, itself or through others. */
  public List<Token> liveDescendants(Token maker) {
    return live().stream().filter(token -> token.makers().contains(maker.actor())).toList();
  }

  private Row<Token> managed(Principal caller, String name) {
    Row<Token> row = table.find(Token.TYPE, Token.key(name)).orElseThrow(() -> unknown(name));
    if (!caller.manages(row.value().scopes())) {
      throw caller.lacks("admin on every app that " + name + " reaches");
    }
    return row;
  }

  private static Refusal unknown(String name) {
    return Refusal.unknown(
        "unknown_token",
        name.equals(Principal.ADMIN)
            ? "the admin token is not in the table: it is set where this control plane is started"
            : "there is no token " + name + ": see `baton token list`");
  }

  private Principal requireLive(Token token) {
    if (token.revoked() != null) {
      throw ended(token, "was revoked at " + token.revoked().at());
    }
    if (token.hasExpired(platform.now())) {
      throw ended(token, "expired at " + token.expiresAt());
    }
    return token.principal();
  }

  private static Refusal ended(Token token, String how) {
    return Refusal.unauthenticated(
        "the token %s %s: ask an admin for a new one".formatted(token.name(), how));
  }
}
