package dev.baton.simulator.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Api;
import dev.baton.standin.http.LoopbackServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Signing in and out, and what a page of another origin can do meanwhile. */
class SigningInTest extends InBrowser {
  private static final String ATTEMPTS =
      """
      async ([url, token]) => {
        const tries = [
          fetch(url, {method: "POST", mode: "no-cors", credentials: "include"}),
          fetch(url, {method: "POST", headers: {authorization: `Bearer ${token}`}}),
        ];
        await Promise.allSettled(tries);
        const form = document.body.appendChild(document.createElement("form"));
        Object.assign(form, {method: "POST", action: url});
        form.appendChild(document.createElement("button")).textContent = "Send";
        return localStorage.length;
      }
      """;

  @Test
  void aSharedLinkLeadsThroughSigningInAndEachWayOutSaysWhatToDo() {
    String id = awaitingApproval();
    String token = served.token("ann", "shop:read");
    tab.go("operations/" + id);
    assertThat(tab.heading()).hasText("Sign in");
    tab.shows("baton console");
    tab.page.waitForCondition(() -> tab.page.evaluate("localStorage.length").equals(1));

    String link = served.link(token);
    tab.page.navigate(link);
    assertThat(tab.heading()).hasText("Deploy of shop");
    assertThat(tab.page).hasURL(served.url() + "/console#/operations/" + id);
    tab.page.navigate(link);
    tab.button("Go on with it").click();
    assertThat(tab.page.locator(".self")).containsText("ann");
    tab.go("operations/" + id);
    tab.page.reload();
    assertThat(tab.heading()).hasText("Deploy of shop");

    tab.button("Sign out").click();
    tab.shows("You have signed out");
    tab.page.navigate(link);
    tab.shows("This link has been used, or has expired");

    tab.signIn(token);
    served.act(it -> new Callers(it.world()).call(Api.TOKEN, "DELETE /v1/tokens/ann"));
    tab.hurry();
    assertThat(tab.heading()).hasText("Sign in");
    tab.shows("revoked");
  }

  @Test
  void aPageOfAnotherOriginChangesNothingEvenWithTheToken() throws IOException {
    String path = "/v1/operations/" + awaitingApproval() + "/approve";
    tab.signIn(Api.TOKEN);
    Object session = tab.page.evaluate("localStorage.getItem('baton.session')");
    List<Item> before = served.get(it -> List.copyOf(it.world().store().items()));
    byte[] blank = "<!doctype html><title>Elsewhere</title>".getBytes(UTF_8);

    try (var elsewhere = new LoopbackServer(0, it -> LoopbackServer.reply(it, 200, blank));
        Page other = chromium.newPage()) {
      other.navigate(elsewhere.url().toString());
      assertThat(other.evaluate(ATTEMPTS, List.of(served.url() + path, session))).isEqualTo(0);
      other.getByText("Send").click();
      assertThat(other.locator("body")).containsText("a page of another origin may not");
    }

    assertThat(served.exchanges())
        .filteredOn(it -> it.contains(path))
        .containsExactlyInAnyOrder(
            "POST " + path + " 403", "OPTIONS " + path + " 403", "POST " + path + " 403");
    List<Item> after = served.get(it -> List.copyOf(it.world().store().items()));
    assertThat(after).isEqualTo(before);
  }
}
