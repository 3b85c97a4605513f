package dev.baton.simulator.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.deploy.DeployWorld;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What a person does in the console. */
class ActingTest extends InBrowser {
  @Test
  void aDeployIsWatchedApprovedAndRolledBack() {
    deploy(Ask.of("shop:a", 1));
    String id =
        served.get(it -> it.deploys().start(Ask.of("shop:b", 1).with("requireApproval", true)));
    tab.signIn(served.token("ann", "shop:approve", "shop:deploy"));
    assertThat(tab.heading()).hasText("Nothing needs a person");
    // Before the page is open, since its looks at Fly would meet these faults too.
    served.act(
        it ->
            it.world()
                .faults()
                .times(
                    2,
                    call -> call.port() == Call.Port.PROVIDER && it.deploys().isAt(id, "survey"),
                    new Fault.Answer(500, "{}", false)));
    served.act(it -> it.deploys().runToStep(id, "create"));
    tab.link("Deploy of shop").click();
    assertThat(tab.page.locator("[aria-current=step]")).containsText("create");
    served.act(it -> it.deploys().runToStep(id, "prove"));
    tab.hurry();
    assertThat(tab.page.locator("[aria-current=step]")).containsText("prove");
    assertThat(tab.page.locator(".step").first())
        .containsText(Pattern.compile("survey2 retries[\\d.]+s"));
    assertThat(tab.button("Approve")).hasCount(0);

    finish(id);
    served.act(it -> it.world().api().post("/v1/apps/shop/machines", ""));
    served.act(it -> it.world().runFor(Duration.ofSeconds(2)));
    tab.hurry();
    assertThat(tab.page.locator(".columns > div"))
        .hasText(
            new Pattern[] {
              Pattern.compile("^Old.*healthygets traffic"),
              Pattern.compile("^New.*healthyno traffic")
            });
    tab.shows("Not committed.");
    assertThat(tab.section("What it changes")).containsText("− shop:a+ shop:b");
    assertThat(tab.page.locator(".notice time").first()).containsText("UTC (in ");
    tab.page.clock().fastForward(Duration.ofMinutes(5).toMillis());
    assertThat(tab.section("Machines")).containsText("If none comes, run baton doctor");
    tab.confirm("Approve", "The new machines get traffic");
    finish(id);
    assertThat(status()).hasText("succeeded");
    assertThat(tab.page.locator(".step:has(+ .marker)")).containsText("Committed to 1 machine");
    assertThat(tab.page.locator(".marker")).containsText("Commit point.");

    tab.link("shop").click();
    tab.page.getByText("What changed").first().click();
    tab.shows("− shop:a+ shop:b");
    tab.confirm("Roll back", "− shop:b+ shop:a");
    assertThat(tab.heading()).hasText("Rollback of shop");
    finish(tab.page.url().replaceAll(".*/", ""));
    assertThat(status()).hasText("succeeded");
    assertThat(read("/v1/apps/shop/release").path("image").asText()).isEqualTo("shop:a");
    assertThat(read("/v1/audit?actor=ann").findValuesAsText("action"))
        .contains("approve", "rollback");
  }

  @Test
  void aDeployThatFailedAfterRoutingIsRolledBackToTheCurrentRelease() {
    deploy(Ask.of("shop:a", 1));
    String id = served.get(it -> it.deploys().start(Ask.of("shop:b", 1).with("settle", "10s")));
    served.act(it -> it.deploys().runToStep(id, "settle"));
    served.act(it -> it.deploys().fly().hosts().setHealthy(newest(it.deploys()), false));
    finish(id);
    tab.signIn(Api.TOKEN);
    tab.go("apps/shop");
    tab.shows("Two versions may be serving");

    tab.confirm("Roll back", "back to release 1");
    assertThat(tab.heading()).hasText("Rollback of shop");
    finish(tab.page.url().replaceAll(".*/", ""));

    assertThat(status()).hasText("succeeded");
    assertThat(read("/v1/apps/shop").has("kept")).isFalse();
  }

  @Test
  void aStepThatWaitsOnAnUncertainEffectIsRetriedAndItsOperationAborted() {
    String id = served.get(it -> new Night(it, "").uncertainCommand());
    tab.signIn(Api.TOKEN);
    assertThat(tab.heading()).hasText("1 thing needs a person");
    tab.link("Review").click();
    tab.shows("These may or may not have happenedrelease-command");

    tab.confirm("Retry", "is tried again now");
    finish(id);
    tab.shows("Retry asked by admin");
    tab.shows("1 retry");
    tab.confirm("Abort", "It is undone");
    finish(id);

    assertThat(status()).hasText("aborted");
    tab.shows("Undoing.");
    assertThat(tab.page.locator(".step:has(+ .marker) .badge").first()).hasText("aborted");
    assertThat(tab.button("Abort")).hasCount(0);
  }

  @Test
  void aRunIsExtendedOnceThoughTheFirstAnswerIsLost() {
    served.act(it -> new Night(it, "").adopt("lab", "50m"));
    Instant before = expiry();
    tab.signIn(served.token("ops", "default:run"));
    tab.link("See runs").click();
    assertThat(tab.page.locator(".badge.warn")).hasText(Pattern.compile("\\dm left"));
    tab.page.route(
        "**/extensions",
        route -> {
          route.fetch(new Route.FetchOptions().setTimeout(0));
          route.abort();
        },
        new Page.RouteOptions().setTimes(1));

    tab.button("Extend").click();
    tab.page.getByLabel("12h").check();
    assertThat(tab.dialog()).containsText("It goes on billing until 12:50");
    tab.dialog().locator(".primary").click();
    assertThat(tab.dialog()).containsText("Confirming again is safe");
    tab.shows("expires 12:50");
    assertThat(tab.dialog()).containsText("It goes on billing until 12:50");
    assertThat(tab.page.getByLabel("72h")).isDisabled();
    tab.dialog().locator(".primary").click();

    assertThat(tab.dialog()).hasCount(0);
    tab.shows("expires 12:50");
    assertThat(served.exchanges()).filteredOn(it -> it.contains("extensions")).hasSize(2);
    assertThat(expiry()).isEqualTo(before.plus(Duration.ofHours(12)));
  }

  @Test
  void aReadOnlyTokenSeesNoActionAndNoOtherApp() {
    deploy(Ask.of("shop:a", 1));
    deploy(Ask.of("shop:a", 2));
    served.act(it -> new Night(it, "").adopt("lab", "50m"));
    served.act(
        it ->
            new Callers(it.world())
                .call(Api.TOKEN, "PUT /v1/apps/billing/freeze", "{'reason': 'why'}"));
    List<Night.View> views =
        List.of(
            new Night.View("", "operations/" + awaitingApproval(), "It waits for a person", false),
            new Night.View("", "apps/shop", "Release 1", false),
            new Night.View("", "runs", "lab", false));

    tab.signIn(Api.TOKEN);
    assertThat(buttons(views)).containsExactly("Approve", "Abort", "Roll back", "Extend");
    tab.signIn(served.token("reader", "shop:read", "default:read"));
    assertThat(tab.page.locator(".self")).containsText("reader");
    assertThat(tab.section("Apps").getByRole(AriaRole.LINK))
        .hasText(new String[] {"default", "shop"});
    assertThat(buttons(views)).isEmpty();
    tab.visit(views.get(0));
    tab.shows("Your token may not approve it");
    tab.go("apps/billing");
    tab.shows("Sign in with a token that has that scope");
  }

  @Test
  void theKeyboardAloneFindsCancelsAndApproves() {
    String id = awaitingApproval();
    tab.signIn(Api.TOKEN);
    assertThat(tab.link("Review")).isVisible();
    assertThat(tab.heading()).isFocused();
    press("Tab", tab.link("Review"));
    press("Enter", tab.page.locator("h1:text('Deploy of shop')"));
    press("Tab", tab.link("shop"));
    press("Tab", tab.button("Approve"));
    press("Enter", tab.button("Cancel"));
    press("Escape", tab.button("Approve"));
    assertThat(tab.dialog()).hasCount(0);
    assertThat(tab.page.locator("dialog")).hasCount(0);
    assertThat(served.exchanges()).noneMatch(it -> it.contains("/approve"));

    press("Space", tab.button("Cancel"));
    press("Tab", tab.dialog().locator(".primary"));
    press("Enter", tab.heading());

    finish(id);
    assertThat(status()).hasText("succeeded");
  }

  private static String newest(DeployWorld deploys) {
    return deploys.changes().get(deploys.changes().size() - 1).id();
  }

  private void press(String key, Locator thenFocused) {
    tab.page.keyboard().press(key);
    assertThat(thenFocused).isFocused();
  }

  /** All but those that only unfold something. */
  private List<String> buttons(List<Night.View> views) {
    List<String> found = new ArrayList<>();
    for (Night.View view : views) {
      tab.visit(view);
      found.addAll(tab.page.locator("main button:not(.plain)").allTextContents());
    }
    return found;
  }

  /** Lets the operation end or come to wait. */
  private void finish(String id) {
    served.act(it -> it.world().runFor(Duration.ofSeconds(1)));
    served.act(it -> it.deploys().follow(id));
    tab.hurry();
  }

  private Locator status() {
    return tab.page.locator(".title [role=status]");
  }

  private Instant expiry() {
    return Instant.parse(read("/v1/runs/lab").path("expiresAt").asText());
  }
}
