package dev.baton.api;

import dev.baton.shared.access.Scope;
import dev.baton.shared.access.Token;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A token as the API shows it, with no hash. */
record TokenView(
    String name,
    String actor,
    List<Scope> scopes,
    String state,
    @Nullable String createdBy,
    Instant createdAt,
    @Nullable Instant expiresAt,
    @Nullable String revokedBy,
    @Nullable Instant revokedAt) {

  static TokenView of(Token token, Instant now) {
    Token.Revocation revoked = token.revoked();
    return new TokenView(
        token.name(),
        token.actor(),
        token.scopes(),
        revoked != null ? "revoked" : token.hasExpired(now) ? "expired" : "active",
        token.makers().stream().findFirst().orElse(null),
        token.createdAt(),
        token.expiresAt(),
        revoked == null ? null : revoked.by(),
        revoked == null ? null : revoked.at());
  }
}
