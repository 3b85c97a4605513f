package dev.baton.simulator.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.simulator.deploy.Ask;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives each test a world and a tab of its own, in the one browser of the whole run. */
abstract class InBrowser {
  Chromium chromium;
  Served served;
  Tab tab;

  @RegisterExtension
  final BeforeEachCallback shareBrowser =
      context ->
          chromium =
              context
                  .getRoot()
                  .getStore(ExtensionContext.Namespace.GLOBAL)
                  .computeIfAbsent(Chromium.class, unused -> new Chromium(), Chromium.class);

  @BeforeEach
  void open() throws IOException {
    served = new Served();
    tab = new Tab(chromium, served);
  }

  @AfterEach
  void close() {
    try (Served world = served;
        Tab page = tab) {
      // Both are null if the test was skipped.
    }
  }

  /** Returns the deploy's id once it has ended or waits. */
  String deploy(Ask ask) {
    return served.get(it -> it.deploys().deploy(ask)).path("id").asText();
  }

  String awaitingApproval() {
    return deploy(Ask.of("shop:b", 1).with("requireApproval", true));
  }

  JsonNode read(String path) {
    return served.get(it -> it.world().api().get(path)).body();
  }
}
