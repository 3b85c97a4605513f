package dev.baton.capacity.google;

import dev.baton.capacity.google.GoogleException.Kind;
import dev.baton.shared.Hashes;
import dev.baton.shared.secrets.Secrets;
import dev.baton.shared.secrets.SecretsException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Access tokens from the one stored credential, and from nowhere else: there is no search for
 * default credentials and no call to a metadata address.
 */
public final class AccessTokens {
  private static final int MAX_CREDENTIAL = 16 * 1024;
  private static final Pattern BEARER = Pattern.compile("[\\w.~+/=-]+");
  private static final Duration MARGIN = Duration.ofMinutes(5);

  private final Secrets secrets;
  private final Supplier<Map<String, String>> environment;
  private final GoogleTransport transport;
  private final InstantSource clock;
  private volatile @Nullable Cached cached;

  /** An access token. */
  record Token(String value, Instant expiresAt) {
    @Override
    public String toString() {
      return "a token, until " + expiresAt;
    }
  }

  private record Cached(String credentialHash, Token token) {}

  /** For federation, the environment holds the function's own AWS credentials and region. */
  public AccessTokens(
      Secrets secrets,
      Map<String, String> environment,
      GoogleTransport transport,
      InstantSource clock) {
    this(secrets, () -> environment, transport, clock);
  }

  /** The same for credentials that change, and so are asked for at each exchange. */
  public AccessTokens(
      Secrets secrets,
      Supplier<Map<String, String>> environment,
      GoogleTransport transport,
      InstantSource clock) {
    this.secrets = secrets;
    this.environment = environment;
    this.transport = transport;
    this.clock = clock;
  }

  String get(Budget budget) {
    String credential = stored();
    String hash = Hashes.sha256(credential);
    Cached known = cached;
    if (known != null
        && known.credentialHash().equals(hash)
        && clock.instant().plus(MARGIN).isBefore(known.token().expiresAt())) {
      return known.token().value();
    }
    Token token =
        credential.startsWith("{")
            ? exchanged(credential, budget)
            : new Token(credential, Instant.MAX);
    if (!BEARER.matcher(token.value()).matches()) {
      throw unusable("they are neither a JSON credential file nor an access token");
    }
    cached = new Cached(hash, token);
    return token.value();
  }

  public boolean areStored() {
    return secrets.get(GoogleAccess.CREDENTIALS).isPresent();
  }

  /** Gets a token, and tells whether Google gave it: a stored one proves nothing by itself. */
  public boolean exchange(Budget budget) {
    return !get(budget).equals(stored());
  }

  /** Has the next call read the credential and get a token anew. */
  public void forget() {
    secrets.forget(GoogleAccess.CREDENTIALS);
    cached = null;
  }

  /** Blanks the token, should an error quote it. A very short one would garble ordinary words. */
  String hiddenIn(String text) {
    Cached known = cached;
    return known == null || known.token().value().length() < 8
        ? text
        : text.replace(known.token().value(), "[token]");
  }

  static GoogleException unusable(String why) {
    return new GoogleException(Kind.DENIED, "The Google credentials cannot be used: " + why);
  }

  /** Credentials that fail may have been replaced since they were read. */
  private Token exchanged(String credential, Budget budget) {
    try {
      return new TokenExchange(environment.get(), transport, budget).exchange(credential);
    } catch (GoogleException e) {
      secrets.forget(GoogleAccess.CREDENTIALS);
      throw e;
    }
  }

  private String stored() {
    Optional<String> stored;
    try {
      stored = secrets.get(GoogleAccess.CREDENTIALS);
    } catch (SecretsException e) {
      throw new GoogleException(Kind.LATER, e.getMessage());
    }
    String text =
        stored.orElseThrow(
            () -> unusable("none are stored as the secret " + GoogleAccess.CREDENTIALS));
    if (text.length() > MAX_CREDENTIAL) {
      throw unusable("they are longer than " + MAX_CREDENTIAL + " characters");
    }
    return text.replaceFirst("^\\uFEFF", "").strip();
  }
}
