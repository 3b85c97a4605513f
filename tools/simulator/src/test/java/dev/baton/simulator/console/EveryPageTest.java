package dev.baton.simulator.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.baton.simulator.Api;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every page, filled with markup wherever text is free. */
class EveryPageTest extends InBrowser {
  private static final String MARKUP = "<img src=x onerror=alert(1)><b id=x>&amp;";
  private static final String SERIOUS_FINDINGS =
      """
      async () => (await axe.run({resultTypes: ["violations"]})).violations
        .filter(it => ["serious", "critical"].includes(it.impact))
        .flatMap(it => it.nodes.map(node => `${it.id}: ${node.html} ${node.failureSummary}`))
      """;

  @Test
  void markupStaysTextNothingOverflowsAndAxeFindsNothingSerious() throws IOException {
    List<Night.View> views = served.get(it -> new Night(it, MARKUP).stage());
    tab.go("");
    tab.shows("baton console");
    try (InputStream axe = getClass().getResourceAsStream("/axe.min.js")) {
      tab.page.evaluate(new String(axe.readAllBytes(), UTF_8) + ";0");
    }
    inspect("signed out");
    tab.signIn(Api.TOKEN);

    for (Night.View view : views) {
      tab.visit(view);
      if (view.quotes()) {
        tab.shows(MARKUP);
      }
      inspect(view.name());
    }
    tab.go("apps/shop");
    tab.button("Roll back").click();
    assertThat(tab.dialog()).containsText("+ shop:a");
    inspect("rollback");
    tab.go("runs");
    tab.button("Extend").first().click();
    inspect("extend");

    // Baton refuses markup in a name, and quotes it as it does so.
    tab.go("operations?app=%3Cb%20id%3Dx%3E");
    assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("<b id=x>");
    inspect("a name in the address");

    tab.page.evaluate("document.querySelector('main').append(document.createElement('button'))");
    assertThat(findings()).anyMatch(it -> it.startsWith("button-name"));
  }

  /** Width and colours are independent, so two looks cover both of each. */
  private void inspect(String name) {
    assertThat(tab.page.locator("img, b").count()).as(name).isZero();
    for (Look look : List.of(Look.PHONE_DARK, Look.DESKTOP_LIGHT)) {
      look.applyTo(tab.page);
      assertThat(findings()).as("%s, %s", name, look).isEmpty();
      assertThat((int) tab.page.evaluate("document.documentElement.scrollWidth"))
          .as("the width of %s, %s", name, look)
          .isLessThanOrEqualTo(look.width);
    }
  }

  private List<String> findings() {
    return ((List<?>) tab.page.evaluate(SERIOUS_FINDINGS)).stream().map(String::valueOf).toList();
  }
}
