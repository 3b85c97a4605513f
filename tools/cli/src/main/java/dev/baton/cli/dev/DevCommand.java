package dev.baton.cli.dev;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.local.ControlPlane;
import dev.baton.local.Options;
import dev.baton.local.fly.RemoteFly;
import dev.baton.local.google.LocalGoogle;
import dev.baton.shared.Json;
import dev.baton.shared.Log;
import dev.baton.shared.Names;
import dev.baton.shared.TransientFailure;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code baton dev}. */
@Command(
    name = "dev",
    description = {
      "Run a control plane on this computer, until Ctrl-C.",
      "It deploys to Fly if FLY_API_TOKEN is set, else to a built-in stand-in."
    },
    footer = {"  baton dev --dir .baton", "  . .baton/env     # in another shell"})
public final class DevCommand implements Callable<Integer> {
  private final Session session;

  @Option(
      names = "--dir",
      required = true,
      paramLabel = "D",
      description = "Where to keep everything. Started again there, it resumes.")
  Path dir = Path.of("");

  @Option(
      names = "--port",
      paramLabel = "P",
      description = "The loopback port (default, or 0: the last one if it is free, else any).")
  Integer port = 0;

  @Option(
      names = "--aws",
      description =
          "Keep state at AWS_ENDPOINT_URL_DYNAMODB and _SQS, and blobs at _S3 if that is set.")
  boolean aws;

  public DevCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    Options options = new Options(dir, port, aws, session.environment());
    try (StopSignal stop = StopSignal.install()) {
      try (ControlPlane plane = start(options)) {
        announce(plane);
        stop.await();
      }
      stop.exitSuccessfully();
    }
    return Exit.DONE.code();
  }

  private ControlPlane start(Options options) {
    try {
      return ControlPlane.start(options, this::log);
    } catch (TransientFailure | UncheckedIOException e) {
      throw new Failure(Exit.FAILED, "start_failed", String.valueOf(e.getMessage()));
    }
  }

  private void announce(ControlPlane plane) {
    String fly = "Deploying to " + plane.fly();
    if (plane.usesStandIn()) {
      boolean addressed = !session.environment().getOrDefault(RemoteFly.ADDRESS, "").isBlank();
      fly += ", not to Fly, because " + RemoteFly.TOKEN + " is not set";
      fly += addressed ? " (so " + RemoteFly.ADDRESS + " is ignored)" : "";
    }
    session.output().note(fly + ".");
    String why = plane.google().isStandIn() ? ", because " + LocalGoogle.TOKEN + " is not set" : "";
    session.output().note("Queueing for capacity with " + plane.google().name() + why + ".");
    ObjectNode ready =
        Json.object()
            .put("url", plane.url().toString())
            .put("env", plane.envFile().toString())
            .put("store", aws ? "dynamodb" : "sqlite")
            .put("fly", plane.fly())
            .put("google", plane.google().name())
            .put("standIn", plane.usesStandIn());
    String text =
        "Baton is serving at %s; Ctrl-C stops it. In another shell:\n  . %s"
            .formatted(plane.url(), Names.shellWord(plane.envFile().toString()));
    session.output().result(ready, text);
    session.output().note("There, `baton console` opens the web console.");
    session.output().onInterrupt(() -> session.output().note("Stopping."));
  }

  private void log(Log.Level level, String message) {
    session.output().note(level.name().toLowerCase(Locale.ROOT) + ": " + message);
  }
}
