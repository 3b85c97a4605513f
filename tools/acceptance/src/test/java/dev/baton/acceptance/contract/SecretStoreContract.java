package dev.baton.acceptance.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.contracts.Race;
import dev.baton.shared.secrets.SecretStore;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every store of secrets does. */
abstract class SecretStoreContract {
  abstract SecretStore secrets();

  @Test
  void aReadSeesTheLatestWrite() {
    assertThat(secrets().get("apps/shop/KEY")).isEmpty();

    secrets().put("apps/shop/KEY", "first");
    assertThat(secrets().get("apps/shop/KEY")).contains("first");

    secrets().put("apps/shop/KEY", "2nd");
    assertThat(secrets().get("apps/shop/KEY")).contains("2nd");
  }

  @Test
  void keepsAValueExactly() {
    String longest = "é".repeat(SecretStore.MAX_VALUE_BYTES / 2);
    for (String value : List.of(" ", "a\r\nb\n", "\uFEFF\"$x\" \\ 🔑", longest)) {
      secrets().put("apps/shop/KEY", value);

      assertThat(secrets().get("apps/shop/KEY")).contains(value);
    }
  }

  @Test
  void keepsSimilarNamesApart() {
    List<String> names =
        List.of("apps/a/KEY", "apps/a/key", "apps/a-KEY", "apps/a", "apps/a/" + "K".repeat(300));

    names.forEach(name -> secrets().put(name, "of " + name));

    names.forEach(name -> assertThat(secrets().get(name)).contains("of " + name));
  }

  @Test
  void listsEveryNameUnderAPathInOrder() {
    assertThat(secrets().list("apps/")).isEmpty();
    List<String> names = new ArrayList<>(List.of("apps/a/" + "K".repeat(300), "apps/a/key"));
    IntStream.range(10, 32).forEach(n -> names.add("apps/b/KEY_" + n));
    names.forEach(name -> secrets().put(name, "value"));
    secrets().put("apps-other/KEY", "value");
    secrets().put("roster/key", "value");

    assertThat(secrets().list("apps/")).isEqualTo(names);
    assertThat(secrets().list("apps/a/")).isEqualTo(names.subList(0, 2));
  }

  @Test
  void deletesOneSecretAndMayBeRepeated() {
    secrets().delete("apps/shop/KEY");
    secrets().put("apps/shop/KEY", "value");
    secrets().put("apps/shop/OTHER", "value");

    secrets().delete("apps/shop/KEY");
    secrets().delete("apps/shop/KEY");

    assertThat(secrets().get("apps/shop/KEY")).isEmpty();
    assertThat(secrets().list("apps/")).containsExactly("apps/shop/OTHER");
  }

  @Test
  void racersAllGetTheValueThatWasStored() throws Exception {
    List<String> got = Race.of(6, racer -> secrets().putIfAbsent("roster/key", "key " + racer));

    assertThat(got).containsOnly(secrets().get("roster/key").orElseThrow());
    assertThat(secrets().putIfAbsent("roster/key", "late")).isEqualTo(got.get(0));
  }
}
