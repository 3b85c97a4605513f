package dev.baton.api.console;

import dev.baton.shared.Hashes;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import java.time.Instant;

/**
 * A link, and then its session. It holds no scope: each request is judged by its maker's token.
 *
 * @param maker the name of the token that asked for the link
 * @param makerSha256 the hash of that token
 * @param sha256 the hash of the one ticket that opens it now
 */
record SignIn(String maker, String makerSha256, String sha256, Instant expiresAt)
    implements Stored {
  static final ItemType<SignIn> TYPE = new ItemType<>(SignIn.class, 1);

  boolean isOpenedBy(Ticket ticket, Instant now) {
    return now.isBefore(expiresAt) && Hashes.same(sha256, ticket.sha256());
  }

  SignIn with(Ticket ticket, Instant until) {
    return new SignIn(maker, makerSha256, ticket.sha256(), until);
  }
}
