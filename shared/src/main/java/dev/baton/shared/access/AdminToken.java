package dev.baton.shared.access;

import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Issues the token named {@code admin} straight into the table, for someone who has no token. */
public final class AdminToken {
  private final Platform platform;
  private final Table table;

  /**
   * A new admin token.
   *
   * @param actor how records will name it
   * @param replaced whether it has ended one that still worked
   */
  public record Issued(Bearer bearer, String actor, boolean replaced) {}

  /** Outside tests, {@code random} must be a secure one. */
  public AdminToken(Store store, InstantSource clock, RandomGenerator random, Log log) {
    this(new Platform(store, Map.of(), clock, random, log));
  }

  public AdminToken(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /** Whether the table has an admin token that works. */
  public boolean exists() {
    return read().filter(row -> row.value().isLive(platform.now())).isPresent();
  }

  /** Ends the admin token, if there is one, in the write that makes the next. Others live on. */
  public Issued issue() {
    Optional<Row<Token>> last = read();
    Bearer bearer = Bearer.fresh(Principal.ADMIN, platform.random());
    Token token =
        new Token(
            Principal.ADMIN,
            last.map(row -> row.value().serial()).orElse(0) + 1,
            List.of(bearer.sha256()),
            List.of(Scope.EVERYTHING),
            List.of(),
            platform.now(),
            null,
            null,
            null);
    Row<Token> read = last.orElse(Row.absent(Token.TYPE, Token.key(token.name()), token));
    if (table.write(read, token).isEmpty()) {
      throw new StoreException("someone else has just replaced the admin token");
    }
    return new Issued(
        bearer, token.actor(), last.filter(row -> row.value().isLive(platform.now())).isPresent());
  }

  private Optional<Row<Token>> read() {
    return table.find(Token.TYPE, Token.key(Principal.ADMIN));
  }
}
