package dev.baton.simulator.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Page;
import dev.baton.simulator.Api;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Draws every page into {@code -Dbaton.screenshots=DIR}. It runs only when it is asked for. */
class Screenshots extends InBrowser {
  private final Path directory =
      Path.of(requireNonNull(System.getProperty("baton.screenshots"), "-Dbaton.screenshots=DIR"));

  @Test
  void take() {
    List<Night.View> views = served.get(it -> new Night(it, "").stage());
    tab.go("");
    tab.shows("baton console");
    shoot("signed-out");
    tab.signIn(Api.TOKEN);
    for (Night.View view : views) {
      tab.visit(view);
      shoot(view.name());
    }
    tab.go("apps/shop");
    tab.page.getByText("What changed").first().click();
    tab.button("Roll back").click();
    assertThat(tab.dialog()).containsText("shop:a");
    shoot("rollback");
    tab.go("runs");
    tab.button("Extend").first().click();
    shoot("extend");
  }

  private void shoot(String name) {
    for (Look look : Look.values()) {
      look.applyTo(tab.page);
      Path file = directory.resolve(name + "." + look.name().toLowerCase(Locale.ROOT) + ".png");
      boolean whole = tab.dialog().count() == 0;
      tab.page.screenshot(new Page.ScreenshotOptions().setPath(file).setFullPage(whole));
    }
  }
}
