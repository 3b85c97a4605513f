package dev.baton.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.ExpectedApp;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The run that a command is about. */
final class Subject {
  @Parameters(index = "0", paramLabel = "NAME", description = "The run.")
  String name = "";

  @Mixin ExpectedApp app = new ExpectedApp();

  String path() {
    return Call.runPath(name);
  }

  JsonNode read(ApiClient api) {
    return app.check(() -> api.send(Call.get(path(), "status")));
  }
}
