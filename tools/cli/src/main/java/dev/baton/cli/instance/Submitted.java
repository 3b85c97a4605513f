package dev.baton.cli.instance;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.command.ConfigFile;
import dev.baton.cli.command.Session;
import dev.baton.move.contract.file.InstanceFile;
import dev.baton.shared.Json;

/** An instance file that has been checked here, before anything is sent. */
record Submitted(String name, ObjectNode body) {
  static Submitted read(Session session, String file) {
    // A missing control plane is reported before stdin is waited for.
    session.endpoint();
    ConfigFile config = ConfigFile.read(file, session.in());
    return new Submitted(
        InstanceFile.read(config.name(), config.text()).name(),
        Json.object().put("file", config.name()).put("instance", config.text()));
  }
}
