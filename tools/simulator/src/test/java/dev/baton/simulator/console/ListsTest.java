package dev.baton.simulator.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import dev.baton.simulator.Api;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Lists that are empty, long, on their way or out of reach, and how often they are asked for. */
class ListsTest extends InBrowser {
  /** A headless tab is never hidden, so this says that it is, as a browser would. */
  private static final String SET_HIDDEN =
      """
      hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
      }
      """;

  private static final String RECORD_REQUESTS =
      """
      () => {
        const real = fetch;
        window.asked = [];
        window.fetch = (path, options) => asked.push(path) && real(path, options);
      }
      """;

  @Test
  void emptyLoadingAndFailingListsSayWhatToDo() {
    tab.signIn(Api.TOKEN);
    tab.shows("No apps yet. baton deploy");
    Map.of(
            "Operations", "baton deploy",
            "Boxes", "baton box add",
            "Runs", "baton run adopt",
            "Capacity", "baton capacity request")
        .forEach(
            (section, advice) -> {
              tab.link(section).click();
              assertThat(tab.heading()).hasText(section);
              tab.shows(advice);
            });

    List<Route> held = new ArrayList<>();
    tab.page.route("**/v1/audit", held::add);
    tab.link("Audit").click();
    tab.shows("Asking Baton…");
    tab.page.waitForCondition(() -> !held.isEmpty());
    held.get(0).fulfill(new Route.FulfillOptions().setStatus(502).setBody("<h1>Bad Gateway"));
    tab.shows("Baton's answer (502) could not be read. This page keeps trying.");
    tab.page.unrouteAll();
    tab.hurry();
    tab.shows("console-sign-in");

    tab.page.route("**/v1/audit", Route::abort);
    tab.hurry();
    tab.shows("Out of date");
    tab.shows("console-sign-in");
    tab.page.unrouteAll();
    tab.hurry();
    assertThat(tab.page.getByRole(AriaRole.ALERT)).hasCount(0);
  }

  @Test
  void pagesAndFiltersAreInTheAddress() {
    freezeApps(25);
    tab.signIn(Api.TOKEN);
    for (String name : List.of("Apps", "Needs a person")) {
      Locator rows = tab.section(name).locator("li");
      assertThat(rows).hasCount(20);
      tab.section(name).getByText("Next page").click();
      assertThat(rows).hasCount(5);
    }
    tab.page.reload();
    assertThat(tab.section("Apps").locator("li").first()).containsText("app-30");
    assertThat(tab.section("Needs a person").locator("li")).hasCount(5);
    tab.section("Apps").getByText("First page").click();
    assertThat(tab.section("Apps").locator("li").first()).containsText("app-10");

    tab.link("Audit").click();
    tab.page.getByLabel("App").fill("app-17");
    tab.page.keyboard().press("Enter");
    assertThat(tab.page.locator("main li")).hasCount(1);
    tab.page.reload();
    assertThat(tab.page.getByLabel("App")).hasValue("app-17");
    assertThat(tab.page.locator("main li")).containsText(new String[] {"freeze app/app-17"});
    tab.page.getByLabel("Token").fill("nobody");
    tab.button("Filter").click();
    tab.shows("Nothing matches. Widen the time");
  }

  @Test
  void homeAsksForTwoThingsAndAHiddenTabForNothing() {
    freezeApps(25);
    tab.signIn(Api.TOKEN);
    tab.shows("app-29");
    assertThat(tab.section("Apps").locator("li")).hasCount(20);
    assertThat(tab.section("Needs a person").locator("li")).hasCount(20);
    assertThat(served.exchanges().stream().distinct())
        .containsExactlyInAnyOrder(
            "POST /v1/console/session 201",
            "GET /v1/whoami 200",
            "GET /v1/version 200",
            "GET /v1/attention 200",
            "GET /v1/apps 200");

    tab.page.evaluate(SET_HIDDEN, true);
    tab.page.evaluate(RECORD_REQUESTS);
    IntStream.range(0, 6).forEach(unused -> tab.hurry());
    assertThat(asked()).isEmpty();

    tab.page.evaluate(SET_HIDDEN, false);
    assertThat(asked()).containsOnly("/v1/apps?brief=true", "/v1/attention");
    tab.page.waitForCondition(
        () -> {
          tab.hurry();
          return asked().size() >= 4;
        });
  }

  private List<String> asked() {
    return ((List<?>) tab.page.evaluate("asked")).stream().map(String::valueOf).toList();
  }

  private void freezeApps(int count) {
    for (int app = 10; app < 10 + count; app++) {
      String route = "PUT /v1/apps/app-" + app + "/freeze";
      served.act(it -> new Callers(it.world()).call(Api.TOKEN, route, "{'reason': 'why'}"));
    }
  }
}
