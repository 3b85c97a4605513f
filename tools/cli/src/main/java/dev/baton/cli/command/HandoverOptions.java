package dev.baton.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How one set of machines takes over from another, in a deploy or a rollback. */
final class HandoverOptions {
  @Option(
      names = "--health-timeout",
      paramLabel = "D",
      description =
          "How long a new machine has to pass its checks (default: 60s, or in a rollback what the"
              + " earlier release had).")
  @Nullable Duration healthTimeout;

  @Option(
      names = "--settle",
      paramLabel = "D",
      description =
          "The wait for routes to spread (default: 10s, or in a rollback what the current release"
              + " had).")
  @Nullable Duration settle;

  @Option(
      names = "--keep-old",
      paramLabel = "D",
      description = "Keep the replaced machines on standby this long, for a quick rollback.")
  @Nullable Duration keepOld;

  /** The fields of a request, for the options that were given. */
  ObjectNode fields() {
    ObjectNode fields = Json.object();
    put(fields, "healthTimeout", healthTimeout);
    put(fields, "settle", settle);
    put(fields, "keepOld", keepOld);
    return fields;
  }

  private static void put(ObjectNode fields, String name, @Nullable Duration value) {
    if (value != null) {
      fields.put(name, Durations.format(value));
    }
  }
}
