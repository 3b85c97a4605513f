package dev.baton.shared.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.secrets.SecretStore;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class VerifierTest {
  private final Map<String, String> values = new HashMap<>();
  private final SecretStore secrets = new Stored();
  private final Random random = new Random(1);
  private Instant now = Instant.EPOCH;
  private int reads;
  private final Verifier verifier =
      new Verifier(
          name -> {
            reads++;
            return secrets.get(name);
          },
          () -> now);

  @Test
  void manyEntriesTakeOneReadOfTheKey() {
    assertThat(List.of(sign("a"), sign("b"), sign("c"))).allMatch(verifier::verifies);
    assertThat(reads).isEqualTo(1);
  }

  @Test
  void aForgeryFailsThoughTheKeyIsKept() {
    Signed real = sign("a");
    assertThat(verifier.verifies(real)).isTrue();
    assertThat(verifier.verifies(new Signed("b", real.signature()))).isFalse();
  }

  @Test
  void aNewKeyWorksAtOnceAndEndsTheOld() {
    assertThat(verifier.verifies(sign("a"))).isTrue();
    Signed old = sign("b");
    values.clear();
    assertThat(verifier.verifies(sign("c"))).isTrue();
    assertThat(verifier.verifies(old)).isFalse();
  }

  @Test
  void aKeyThatIsGoneVouchesForNothingNewAfterAMinute() {
    assertThat(verifier.verifies(sign("a"))).isTrue();
    Signed unseen = sign("b");
    values.clear();
    now = now.plusSeconds(60);
    assertThat(verifier.verifies(unseen)).isFalse();
  }

  private Signed sign(String entry) {
    return RosterKeys.sign(entry, secrets, random);
  }

  private final class Stored implements SecretStore {
    @Override
    public Optional<String> get(String name) {
      return Optional.ofNullable(values.get(name));
    }

    @Override
    public void put(String name, String value) {
      values.put(name, value);
    }

    @Override
    public String putIfAbsent(String name, String value) {
      return values.computeIfAbsent(name, unused -> value);
    }

    @Override
    public List<String> list(String prefix) {
      return values.keySet().stream().filter(name -> name.startsWith(prefix)).toList();
    }

    @Override
    public void delete(String name) {
      values.remove(name);
    }
  }
}
