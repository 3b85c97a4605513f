package dev.baton.cli.notify;

import dev.baton.cli.output.Failure;
import picocli.CommandLine.Parameters;

/** The webhook that a command is about. */
final class Subject {
  @Parameters(paramLabel = "ID", description = "As `baton notify list` shows it.")
  String id = "";

  /** What is not an id may be a URL, so the error does not quote it. */
  String path() {
    if (!id.matches("[\\w-]{1,100}")) {
      throw Failure.usage("invalid_name", "ID must be a webhook's id: see `baton notify list`");
    }
    return "/v1/webhooks/" + id;
  }
}
