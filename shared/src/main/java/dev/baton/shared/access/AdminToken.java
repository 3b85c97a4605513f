package dev.baton.shared.access;

import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.engine.AuditAhead;
import dev.baton.shared.state.Act;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Issues an admin token straight into the table, for someone who has no token. */
public final class AdminToken {
  /** No token can have this name. */
  private static final String ACTOR = "baton init";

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
    return isLive(read(Principal.ADMIN));
  }

  /** Ends the admin token, if there is one, in the write that makes the next. Others live on. */
  public Issued issue() {
    return issue(Principal.ADMIN, read(Principal.ADMIN));
  }

  /** Ends no token: it takes the first of admin, admin-2, admin-3 and so on that is not in use. */
  public Issued issueAnother() {
    for (int number = 1; ; number++) {
      String name = number == 1 ? Principal.ADMIN : Principal.ADMIN + "-" + number;
      Optional<Row<Token>> last = read(name);
      if (!isLive(last)) {
        return issue(name, last);
      }
    }
  }

  private Issued issue(String name, Optional<Row<Token>> last) {
    Bearer bearer = Bearer.fresh(name, platform.random());
    Token token =
        new Token(
            name,
            last.map(row -> row.value().serial()).orElse(0) + 1,
            List.of(bearer.sha256()),
            List.of(Scope.EVERYTHING),
            List.of(),
            platform.now(),
            null,
            null,
            null);
    Row<Token> read = last.orElse(Row.absent(Token.TYPE, Token.key(token.name()), token));
    Act act =
        Act.of(ACTOR, "token-create", "token/" + token.name())
            .with(Map.of("scopes", Scope.EVERYTHING.toString()));
    AuditAhead entry = new AuditAhead(platform, act, null);
    entry.beginAnew();
    if (table.write(read, token).isEmpty()) {
      throw new StoreException("someone else has just made an admin token: try again");
    }
    settle(entry);
    return new Issued(bearer, token.actor(), isLive(last));
  }

  /** The token works already, so a failure here must not keep it from its holder. */
  private void settle(AuditAhead entry) {
    try {
      entry.done(Map.of());
    } catch (StoreException e) {
      platform.log().failure("settling the audit's entry of the new token", e);
    }
  }

  private boolean isLive(Optional<Row<Token>> row) {
    return row.filter(it -> it.value().isLive(platform.now())).isPresent();
  }

  private Optional<Row<Token>> read(String name) {
    return table.find(Token.TYPE, Token.key(name));
  }
}
