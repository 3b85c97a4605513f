package dev.baton.shared.aws;

import dev.baton.shared.secrets.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads Parameter Store through a cache. A value is kept for five minutes; an absence is not, so a
 * secret works as soon as it is set.
 */
public final class SsmSecrets implements Secrets {
  private static final Duration CACHE_TIME = Duration.ofMinutes(5);

  private final Secrets store;
  private final InstantSource clock;
  private final Map<String, Cached> cache = new ConcurrentHashMap<>();

  private SsmSecrets(Secrets store, InstantSource clock) {
    this.store = store;
    this.clock = clock;
  }

  public static SsmSecrets from(AwsClients clients, String prefix, InstantSource clock) {
    return new SsmSecrets(SsmSecretStore.from(clients, prefix), clock);
  }

  @Override
  public Optional<String> get(String name) {
    Instant now = clock.instant();
    Cached cached = cache.get(name);
    if (cached != null && now.isBefore(cached.until())) {
      return Optional.of(cached.value());
    }
    Optional<String> value = store.get(name);
    value.ifPresent(text -> cache.put(name, new Cached(text, now.plus(CACHE_TIME))));
    return value;
  }

  @Override
  public void forget(String name) {
    cache.remove(name);
  }

  private record Cached(String value, Instant until) {
    @Override
    public String toString() {
      return "a secret, cached until " + until;
    }
  }
}
