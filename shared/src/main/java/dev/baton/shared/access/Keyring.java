package dev.baton.shared.access;

import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.Optional;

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
    return table
        .find(Token.TYPE, Token.key(bearer.name()))
        .map(Row::value)
        .filter(token -> token.isOpenedBy(bearer))
        .map(this::live);
  }

  private Principal live(Token token) {
    if (token.revoked() != null) {
      throw ended(token, "was revoked at " + token.revoked().at());
    }
    if (token.hasExpired(platform.now())) {
      throw ended(token, "expired at " + token.expiresAt());
    }
    return token.principal();
  }

  private static Refusal ended(Token token, String how) {
    return new Refusal(
        Refusal.Reason.UNAUTHENTICATED,
        "unauthenticated",
        "the token %s %s: ask an admin for a new one".formatted(token.name(), how));
  }
}
