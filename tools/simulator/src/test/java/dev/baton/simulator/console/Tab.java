package dev.baton.simulator.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;

/** A tab on the console. It fails if a script throws, breaks the policy or loads from elsewhere. */
final class Tab implements AutoCloseable {
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

  final Page page;
  private final Served served;
  private final List<String> faults = new ArrayList<>();

  Tab(Chromium chromium, Served served) {
    this.served = served;
    this.page = chromium.newPage();
    page.onPageError(faults::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error") && !message.text().startsWith("Failed to load")) {
            faults.add(message.text());
          }
        });
    page.onRequest(
        request -> {
          if (!request.url().startsWith(served.url() + "/")) {
            faults.add("it asked for " + request.url());
          }
        });
  }

  void signIn(String token) {
    page.navigate(served.link(token));
    assertThat(button("Sign out")).isVisible();
  }

  /** Takes what follows {@code #/}. */
  void go(String place) {
    page.navigate(served.url() + "/console#/" + place);
  }

  /** Goes to a page, and waits for all of it. */
  void visit(Night.View view) {
    go("nowhere");
    shows("No such page");
    go(view.place());
    shows(view.last());
    assertThat(page.getByText("Asking Baton")).hasCount(0);
  }

  /** Lets the page's timers run out, so that it asks again. */
  void hurry() {
    page.clock().fastForward(LONGEST_PAUSE.toMillis());
  }

  void shows(String text) {
    assertThat(page.locator("main")).containsText(text);
  }

  Locator heading() {
    return page.locator("h1");
  }

  Locator section(String name) {
    return page.getByRole(AriaRole.REGION, named(name));
  }

  Locator button(String name) {
    return page.getByRole(AriaRole.BUTTON, named(name));
  }

  Locator link(String name) {
    return page.getByRole(AriaRole.LINK, named(name));
  }

  Locator dialog() {
    return page.getByRole(AriaRole.DIALOG);
  }

  /** Presses a button, reads its consequence, and confirms. */
  void confirm(String label, String consequence) {
    button(label).click();
    assertThat(dialog()).containsText(consequence);
    dialog().getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(label)).click();
    assertThat(dialog()).hasCount(0);
  }

  @Override
  public void close() {
    page.close();
    Assertions.assertThat(faults).isEmpty();
  }

  private static Page.GetByRoleOptions named(String name) {
    return new Page.GetByRoleOptions().setName(name).setExact(true);
  }
}
