package dev.baton.shared.box;

import dev.baton.shared.secrets.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Checks the signatures of roster entries, without reading the key anew for each. */
final class Verifier {
  private static final int REMEMBERED = 10_000;

  /** Parameter Store answers 40 reads a second, and a new process meets every box at once. */
  private static final Duration KEY_KEPT = Duration.ofMinutes(1);

  private final Secrets secrets;
  private final InstantSource clock;

  /** Every poll reads its box's entry, which seldom changes. */
  private final Set<Signed> verified = ConcurrentHashMap.newKeySet();

  private volatile @Nullable KeptKey kept;

  private record KeptKey(String text, Instant until) {}

  Verifier(Secrets secrets, InstantSource clock) {
    this.secrets = secrets;
    this.clock = clock;
  }

  /** Only the stored key can say no, so a new one works at once. */
  boolean verifies(Signed signed) {
    if (verified.contains(signed)) {
      return true;
    }
    if (!byKeptKey(signed) && !byStoredKey(signed)) {
      return false;
    }
    if (verified.size() >= REMEMBERED) {
      verified.clear();
    }
    verified.add(signed);
    return true;
  }

  private boolean byKeptKey(Signed signed) {
    KeptKey key = kept;
    return key != null
        && clock.instant().isBefore(key.until())
        && RosterKeys.verifies(signed, key.text());
  }

  private boolean byStoredKey(Signed signed) {
    Instant until = clock.instant().plus(KEY_KEPT);
    Optional<String> key = RosterKeys.publicKey(secrets);
    kept = key.map(text -> new KeptKey(text, until)).orElse(null);
    return key.filter(text -> RosterKeys.verifies(signed, text)).isPresent();
  }
}
