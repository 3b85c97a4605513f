package dev.baton.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What to deploy. Defaults are the server's, so only what was given is sent. */
final class DeployOptions {
  private static final Pattern COUNT = Pattern.compile("(?:([^=]+)=)?(\\d{1,9})");

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "The fly.toml, its directory, or - for stdin (default: fly.toml).")
  @Nullable String config;

  @Option(
      names = "--machine-config",
      paramLabel = "FILE",
      description = "A Machines API config in JSON, in place of a fly.toml. Needs --app.")
  @Nullable String machineConfig;

  @Option(names = "--app", paramLabel = "APP", description = "Overrides the file's app.")
  @Nullable String app;

  @Option(names = "--image", paramLabel = "REF", description = "Overrides the file's image.")
  @Nullable String image;

  @Option(
      names = "--count",
      paramLabel = "N|GROUP=N",
      description = "Machines in every group, or in one (default: as many as now, else 1).")
  List<String> counts = new ArrayList<>();

  @Option(
      names = "--region",
      paramLabel = "R",
      split = ",",
      description = "Spread the machines over these regions (default: where they are).")
  List<String> regions = new ArrayList<>();

  @Mixin HandoverOptions handover = new HandoverOptions();

  @Option(
      names = "--secrets-version",
      paramLabel = "N",
      description = "The least version of the app's secrets; a new one makes a new release.")
  @Nullable Integer secretsVersion;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "How many new machines may boot at once (default: all).")
  @Nullable Integer concurrency;

  @Option(
      names = "--leave",
      paramLabel = "MACHINE",
      description = "Treat this machine as someone else's, and never touch it.")
  List<String> leave = new ArrayList<>();

  @Option(
      names = "--adopt",
      description = "Take over the machines that flyctl manages; they become release 0.")
  boolean adopt;

  @Option(
      names = "--require-approval",
      description = "Wait for `baton op approve` before the new machines get traffic.")
  boolean requireApproval;

  @Option(
      names = "--require-second-person",
      description = "The same, and the approval must not come from you or a token that you made.")
  boolean requireSecondPerson;

  @Option(
      names = "--approval-timeout",
      paramLabel = "D",
      description = "Abort if nobody has approved by then (default: 1h).")
  @Nullable Duration approvalTimeout;

  /** Checks the options, and then reads the file. */
  DeployRequest request(InputStream stdin) {
    if (config != null && machineConfig != null) {
      throw Failure.usage("usage", "give -c or --machine-config, not both");
    }
    if (approvalTimeout != null && !requireApproval && !requireSecondPerson) {
      throw Failure.usage("usage", "--approval-timeout needs --require-approval");
    }
    ObjectNode body = handover.fields();
    counts.forEach(count -> putCount(body, count));
    put(body, "app", app == null ? null : Names.app(app));
    put(body, "image", image);
    put(body, "regions", regions.isEmpty() ? null : regions);
    put(body, "secretsVersion", secretsVersion);
    put(body, "concurrency", concurrency);
    put(body, "leave", leave.isEmpty() ? null : leave);
    put(body, "adopt", adopt ? true : null);
    put(body, "requireApproval", requireApproval ? true : null);
    put(body, "requireSecondPerson", requireSecondPerson ? true : null);
    put(
        body,
        "approvalTimeout",
        approvalTimeout == null ? null : Durations.format(approvalTimeout));
    ConfigFile file =
        machineConfig == null
            ? ConfigFile.read(config == null ? "fly.toml" : config, "fly.toml", stdin)
            : ConfigFile.read(machineConfig, stdin);
    body.put("fileName", file.name())
        .put(machineConfig == null ? "flyToml" : "machineConfig", file.text());
    return new DeployRequest(body, file);
  }

  private static void putCount(ObjectNode body, String given) {
    Matcher count = COUNT.matcher(given);
    if (!count.matches()) {
      throw Failure.usage("usage", "--count takes N or GROUP=N, not " + Names.quote(given));
    }
    String group = count.group(1);
    ObjectNode parent = group == null ? body : body.withObjectProperty("counts");
    String field = group == null ? "count" : group;
    if (parent.has(field)) {
      throw Failure.usage(
          "usage", "--count is given twice" + (group == null ? "" : " for " + Names.quote(group)));
    }
    parent.put(field, Integer.parseInt(count.group(2)));
  }

  private static void put(ObjectNode body, String field, @Nullable Object value) {
    if (value != null) {
      body.set(field, Json.tree(value));
    }
  }
}
