package dev.baton.api.audit;

import dev.baton.shared.secrets.SecretStore;
import java.util.List;
import java.util.Optional;

/** Secrets that give notice of each write. If the notice throws, the write is not sent. */
record WatchedSecrets(SecretStore secrets, Runnable beforeWrite) implements SecretStore {
  @Override
  public void put(String name, String value) {
    beforeWrite.run();
    secrets.put(name, value);
  }

  @Override
  public String putIfAbsent(String name, String value) {
    beforeWrite.run();
    return secrets.putIfAbsent(name, value);
  }

  @Override
  public void delete(String name) {
    beforeWrite.run();
    secrets.delete(name);
  }

  @Override
  public Optional<String> get(String name) {
    return secrets.get(name);
  }

  @Override
  public List<String> list(String prefix) {
    return secrets.list(prefix);
  }
}
