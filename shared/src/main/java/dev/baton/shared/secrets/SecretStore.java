package dev.baton.shared.secrets;

import java.util.List;

/**
 * Secrets that can be written too. A read sees every write that has returned. A name is a path such
 * as {@code apps/shop/DB_KEY}, whose segments hold letters, digits, hyphens and underscores.
 */
public interface SecretStore extends Secrets {
  /** The most that Parameter Store's standard tier holds. A value is never empty. */
  int MAX_VALUE_BYTES = 4096;

  /**
   * Stores a value, replacing any other.
   *
   * @throws SecretsException if it may or may not have been stored
   */
  void put(String name, String value);

  /**
   * Stores a value unless there is one. Of two racers, both get the same value back.
   *
   * @return what is stored now
   */
  String putIfAbsent(String name, String value);

  /**
   * The whole names of the secrets under a path, at any depth, in order.
   *
   * @param prefix ends in a slash, as {@code apps/} does
   */
  List<String> list(String prefix);

  /**
   * Removes a secret, if there is one. Parameter Store wants 30 s before the name is used again.
   *
   * @throws SecretsException if it may or may not have been removed
   */
  void delete(String name);
}
