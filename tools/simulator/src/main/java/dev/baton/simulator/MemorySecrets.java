package dev.baton.simulator;

import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.secrets.SecretsException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A stand-in for the secret store: in memory, and behind the wire. */
public final class MemorySecrets implements SecretStore {
  private final Wire wire;
  private final Map<String, String> values = new HashMap<>();

  MemorySecrets(Wire wire) {
    this.wire = wire;
  }

  /** Another store with the same values. */
  public MemorySecrets copy() {
    MemorySecrets copy = new MemorySecrets(wire);
    copy.values.putAll(values);
    return copy;
  }

  @Override
  public Optional<String> get(String name) {
    return call(
        Call.Port.STORE_READ, "get secret " + name, () -> Optional.ofNullable(values.get(name)));
  }

  @Override
  public void put(String name, String value) {
    call(Call.Port.STORE_WRITE, "put secret " + name, () -> values.put(name, value) == null);
  }

  @Override
  public String putIfAbsent(String name, String value) {
    return call(
        Call.Port.STORE_WRITE,
        "create secret " + name,
        () -> values.computeIfAbsent(name, unused -> value));
  }

  @Override
  public List<String> list(String prefix) {
    return call(
        Call.Port.STORE_READ,
        "list secrets " + prefix,
        () -> values.keySet().stream().filter(name -> name.startsWith(prefix)).sorted().toList());
  }

  @Override
  public void delete(String name) {
    call(Call.Port.STORE_WRITE, "delete secret " + name, () -> values.remove(name) != null);
  }

  private <T> T call(Call.Port port, String what, Supplier<T> action) {
    return wire.call(
        port,
        what,
        "",
        Service.quiet(
            action,
            () -> new SecretsException("the secret store did not answer", new IOException())));
  }
}
