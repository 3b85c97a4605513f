package dev.baton.cli.box;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.command.Session;
import dev.baton.cli.command.StartOptions;
import dev.baton.cli.output.BoxText;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Output;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton box drain}. */
@Command(
    name = "drain",
    description = {
      "Move every instance off a box, and say when it is safe to power off.",
      "The box takes no instance until `baton box undrain`."
    },
    footer = "  baton box drain edge-1 --to edge-2,edge-3")
final class DrainCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  @Option(
      names = "--to",
      paramLabel = "BOX",
      split = ",",
      description = "The boxes to use (default: the others in its region).")
  List<String> to = new ArrayList<>();

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "How many move at a time, from 1 to 10 (default: 2).")
  @Nullable Integer concurrency;

  @Option(names = "--max-pause", paramLabel = "D", description = "As for each `baton move`.")
  @Nullable Duration maxPause;

  @Mixin StartOptions start = new StartOptions();

  DrainCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = subject.path() + "/drain";
    int exit = start.submit(session, "POST", path, body(), start.deadline(session));
    if (exit == Exit.DONE.code() && !start.detaches()) {
      noteWhatStays();
    }
    return exit;
  }

  private ObjectNode body() {
    ObjectNode body = Json.object();
    if (!to.isEmpty()) {
      body.set("to", Json.tree(to.stream().map(Names::box).distinct().toList()));
    }
    if (concurrency != null) {
      body.put("concurrency", concurrency);
    }
    return maxPause == null ? body : body.put("maxPause", Durations.format(maxPause));
  }

  /** The drain has had its say by now, so a failure here does not change the exit code. */
  private void noteWhatStays() {
    Output output = session.output();
    try {
      JsonNode box = subject.read(session);
      String bundles = BoxText.bundlesInUse(box);
      if (!bundles.isEmpty()) {
        output.warn(
            subject.name
                + " still has bundles, which would stop with it and which a drain does not move: "
                + bundles);
      }
      // A real drain's own summary says this.
      if (start.isDryRun() && box.at("/agent/router").asBoolean()) {
        output.warn(
            subject.name + " is a router: send its traffic elsewhere before you power it off");
      }
    } catch (Failure failure) {
      output.warn(
          "look for bundles with `baton box show %s`: %s"
              .formatted(subject.name, failure.getMessage()));
    }
  }
}
