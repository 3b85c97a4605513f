package dev.baton.cli.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import picocli.CommandLine.Parameters;

/** The box that a command is about. */
final class Subject {
  @Parameters(paramLabel = "NAME", description = "The box.")
  String name = "";

  String path() {
    return Call.boxPath(name);
  }

  JsonNode read(Session session) {
    Call call = Call.get(path(), "state");
    return session.api().send(call);
  }
}
