package dev.baton.shared.secrets;

import java.util.Optional;

/** Named secret values. A value belongs in no log, message or error. */
@FunctionalInterface
public interface Secrets {

  /**
   * Returns the value, or empty if it is known that none is stored.
   *
   * @throws SecretsException if it could not be read
   */
  Optional<String> get(String name);

  /** Drops any cached value, as when a provider has refused it. */
  default void forget(String name) {}
}
