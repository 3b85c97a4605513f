package dev.baton.shared.access;

import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes tokens for someone who has one, and never a stronger or longer-lived one than theirs. */
public final class Mint {
  /** What records and messages call Baton's own actors, or what a reader would take for one. */
  private static final Set<String> RESERVED =
      Set.of("agent", "baton", "box", "flyctl", "init", "reaper", "runner", "system");

  private static final Duration REPEATABLE = Duration.ofMinutes(15);
  private static final int MAX_MAKERS = 10;
  private static final int ATTEMPTS = 10;

  private final Platform platform;
  private final Table table;

  /**
   * A token that someone asks for.
   *
   * @param expiresAt if absent, when its maker's token does
   */
  public record Wish(
      String name, List<Scope> scopes, @Nullable Instant expiresAt, Token.Origin origin) {}

  /** A token as it is stored, and the text that is stored nowhere. */
  public record Minted(Token token, Bearer bearer) {}

  public Mint(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /**
   * A repeat cannot be shown the text again, so it gets another for the same token. The earlier
   * stays good, because the repeat may be the copy that was late, and whose reply nobody reads.
   */
  public Minted create(Principal maker, Wish wish) {
    Bearer bearer = Bearer.fresh(wish.name(), platform.random());
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Optional<Row<Token>> last = read(maker, wish);
      Token token = next(maker, wish, last.map(Row::value)).alsoOpenedBy(bearer);
      Row<Token> read = last.orElse(Row.absent(Token.TYPE, Token.key(wish.name()), token));
      if (table.write(read, token).isPresent()) {
        return new Minted(token, bearer);
      }
    }
    throw Refusal.notYet(wish.name() + " keeps changing");
  }

  /** What {@link #create} would make, or its refusal. It writes nothing. */
  public Token rehearse(Principal maker, Wish wish) {
    return next(maker, wish, read(maker, wish).map(Row::value));
  }

  private Optional<Row<Token>> read(Principal maker, Wish wish) {
    wish.scopes().forEach(scope -> maker.require(Verb.ADMIN, scope.app()));
    if (RESERVED.contains(Names.token(wish.name())) || Principal.isAdmin(wish.name())) {
      throw Refusal.invalid(
          "invalid_name", wish.name() + " is a name that Baton keeps for itself: choose another");
    }
    return table.find(Token.TYPE, Token.key(wish.name()));
  }

  private Token next(Principal maker, Wish wish, Optional<Token> last) {
    if (last.map(Token::origin).filter(it -> it.key().equals(wish.origin().key())).isPresent()) {
      return repeated(wish, last.orElseThrow());
    }
    last.ifPresent(token -> requireFree(maker, token));
    if (maker.makers().size() >= MAX_MAKERS) {
      throw Refusal.conflict(
          "too_many",
          "%s is the last of a chain of %d tokens: use one that is nearer to admin"
              .formatted(maker.name(), MAX_MAKERS));
    }
    return new Token(
        wish.name(),
        last.map(Token::serial).orElse(0) + 1,
        List.of(),
        wish.scopes(),
        Lists.concat(List.of(maker.actor()), maker.makers()),
        platform.now(),
        expiry(maker, wish),
        wish.origin(),
        null);
  }

  private Token repeated(Wish wish, Token made) {
    Instant now = platform.now();
    if (!wish.origin().equals(made.origin())
        || !made.isLive(now)
        || now.isAfter(made.createdAt().plus(REPEATABLE))) {
      throw Refusal.conflict(
          "key_reused",
          "that key made the token %s at %s, and cannot show it again: revoke it, and use a new key"
              .formatted(made.name(), made.createdAt()));
    }
    return made;
  }

  private void requireFree(Principal maker, Token last) {
    if (!maker.manages(last.scopes())) {
      throw Refusal.conflict(
          "name_taken", "the name " + last.name() + " is that of another app's token");
    }
    if (last.isLive(platform.now())) {
      throw Refusal.conflict(
          "name_taken",
          "there is a token %s already: choose another name, or `baton token revoke %s` first"
              .formatted(last.name(), last.name()));
    }
  }

  private @Nullable Instant expiry(Principal maker, Wish wish) {
    Instant own = maker.expiresAt();
    Instant asked = wish.expiresAt();
    if (asked != null && !asked.isAfter(platform.now())) {
      throw Refusal.invalid("invalid_field", "the expiry, " + asked + ", has passed");
    }
    if (asked != null && own != null && asked.isAfter(own)) {
      throw Refusal.forbidden(
          "the token %s expires at %s, and cannot make one that outlives it"
              .formatted(maker.name(), own));
    }
    return asked == null ? own : asked;
  }
}
