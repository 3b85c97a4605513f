package dev.baton.cli.command;

import dev.baton.cli.client.Call;
import dev.baton.cli.output.Failure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What is frozen or unfrozen: one app, or every app. */
final class FreezeTarget {
  private static final String EVERY_APP = "*";

  @Parameters(paramLabel = "APP", arity = "0..1", description = "The app, or '*' for every app.")
  @Nullable String given;

  @Option(names = "--all", description = "Every app, those that do not exist yet included.")
  boolean all;

  String app() {
    if (all == (given != null)) {
      throw Failure.usage(
          "usage", all ? "give APP or --all, not both" : "give APP, or --all for every app");
    }
    return given == null ? EVERY_APP : given;
  }

  boolean isEveryApp() {
    return app().equals(EVERY_APP);
  }

  String name() {
    return isEveryApp() ? "every app" : app();
  }

  String path() {
    return (isEveryApp() ? "/v1/apps/*" : Call.appPath(app())) + "/freeze";
  }
}
