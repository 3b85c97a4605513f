package dev.baton.api.console;

import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;

/** The console's links and sessions. */
public final class SignIns {
  private static final Duration LINK_LIFE = Duration.ofMinutes(2);
  private static final Duration SESSION_LIFE = Duration.ofHours(12);
  private static final Duration KEPT = Duration.ofHours(1);
  private static final int TIDIED_AT_ONCE = 10;

  private final Platform platform;
  private final Table table;

  /** The token behind a ticket. */
  public record Maker(String name, String sha256) {}

  /** A new ticket, whose text is in no other place. */
  record Issued(Ticket ticket, Instant expiresAt) {}

  public SignIns(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /** Refuses a ticket that is unknown, spent or out of date. */
  public Maker makerOf(Ticket ticket) {
    SignIn signIn = opened(ticket).value();
    return new Maker(signIn.maker(), signIn.makerSha256());
  }

  Issued link(Maker maker) {
    Instant now = platform.now();
    tidy(now);
    String id = HexFormat.of().toHexDigits(now.toEpochMilli()) + platform.newId();
    Ticket link = Ticket.fresh(Ticket.Sort.LINK, id, platform.random());
    Instant until = now.plus(LINK_LIFE);
    table.putOnce(
        SignIn.TYPE, key(id), new SignIn(maker.name(), maker.sha256(), link.sha256(), until));
    return new Issued(link, until);
  }

  /** One conditional write spends the link, so of two browsers only one gets in. */
  Issued trade(Ticket link) {
    Row<SignIn> row = opened(link);
    Ticket session = Ticket.fresh(Ticket.Sort.SESSION, link.id(), platform.random());
    Instant until = platform.now().plus(SESSION_LIFE);
    if (table.write(row, row.value().with(session, until)).isEmpty()) {
      throw ended(link);
    }
    return new Issued(session, until);
  }

  /** It ends in the past, so that it has ended by every function's clock. */
  void end(Ticket session) {
    Row<SignIn> row = opened(session);
    table.write(row, row.value().with(session, platform.now().minus(LINK_LIFE)));
  }

  /** Each new link clears away more old ones than it adds. Ids begin with their time. */
  private void tidy(Instant now) {
    table
        .list(SignIn.TYPE, Cargo.SIGN_INS, Store.Order.ASCENDING, null, TIDIED_AT_ONCE)
        .items()
        .stream()
        .filter(row -> row.value().expiresAt().plus(KEPT).isBefore(now))
        .forEach(table::delete);
  }

  private Row<SignIn> opened(Ticket ticket) {
    return table
        .find(SignIn.TYPE, key(ticket.id()))
        .filter(row -> row.value().isOpenedBy(ticket, platform.now()))
        .orElseThrow(() -> ended(ticket));
  }

  private static Key key(String id) {
    return new Key(Cargo.SIGN_INS, id);
  }

  private static Refusal ended(Ticket ticket) {
    return Refusal.unauthenticated(
        ticket.sort() == Ticket.Sort.LINK
            ? "this link has been used, or has expired: `baton console` makes another"
            : "this session has ended: `baton console` begins another");
  }
}
