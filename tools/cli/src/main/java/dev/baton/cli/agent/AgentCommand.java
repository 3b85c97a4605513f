package dev.baton.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.agent.linux.LinuxAgent;
import dev.baton.cli.client.Endpoint;
import dev.baton.cli.command.Session;
import dev.baton.cli.dev.StopSignal;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Json;
import dev.baton.shared.Log;
import dev.baton.shared.Names;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.Unreadable;
import dev.baton.shared.Version;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code baton agent}. */
@Command(
    name = "agent",
    description = {
      "Make this machine a box: take tasks from the control plane, until Ctrl-C.",
      "It needs BATON_URL until it has joined. Its workloads outlive it."
    },
    footer = {"  baton agent --dir /var/lib/baton-agent --join - < token"})
public final class AgentCommand implements Callable<Integer> {
  private static final int MAX_TOKEN = 512;

  private final Session session;

  @Option(
      names = "--dir",
      required = true,
      paramLabel = "D",
      description = "Its private directory. Started again there, it resumes.")
  Path dir = Path.of("");

  @Option(
      names = "--join",
      paramLabel = "TOKEN",
      description =
          "The token from `baton box add`, or - to read it from stdin (default: BATON_JOIN_TOKEN).")
  @Nullable String join;

  @Option(
      names = "--poll",
      paramLabel = "DURATION",
      description = "The time between polls when idle (default: 15s).")
  Duration poll = Duration.ofSeconds(15);

  @Option(
      names = "--advertise",
      paramLabel = "HOST",
      description = "The name or address at which other boxes reach this one.")
  @Nullable String advertise;

  @Option(
      names = "--traefik-dir",
      paramLabel = "DIR",
      description = "Route instances: the directory that this box's Traefik watches.")
  @Nullable Path traefikDir;

  @Option(
      names = "--traefik-url",
      paramLabel = "URL",
      description = "An entry point of that Traefik, if the agent cannot find it.")
  @Nullable String traefikUrl;

  public AgentCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (advertise != null && !advertise.matches("[A-Za-z0-9:][A-Za-z0-9._:-]{0,252}")) {
      throw Failure.usage("usage", "--advertise takes a host's name or an IP address");
    }
    if (traefikUrl != null && traefikDir == null) {
      throw Failure.usage("usage", "--traefik-url needs --traefik-dir");
    }
    LinuxAgent.Router router =
        traefikDir == null ? null : new LinuxAgent.Router(traefikDir, traefikUrl);
    LinuxAgent.Start start =
        new LinuxAgent.Start(
            dir, url(), token(), poll, advertise, Version.current(), session.environment(), router);
    try (StopSignal stop = StopSignal.install()) {
      try (LinuxAgent agent = start(start)) {
        session.output().onInterrupt(() -> session.output().note("Stopping. Workloads run on."));
        while (!stop.await(Duration.ofMillis(250))) {
          agent.ending().ifPresent(AgentCommand::fail);
        }
      }
      stop.exitSuccessfully();
    }
    return Exit.DONE.code();
  }

  private LinuxAgent start(LinuxAgent.Start start) {
    try {
      return LinuxAgent.start(start, this::log, this::announce);
    } catch (TransientFailure | Unreadable e) {
      throw new Failure(Exit.FAILED, "start_failed", String.valueOf(e.getMessage()));
    }
  }

  private static void fail(LinuxAgent.Ending ending) {
    throw ending.refused()
        ? new Failure(Exit.REFUSED, "join_refused", "cannot join: " + ending.message())
        : new Failure(Exit.FAILED, "internal", "unexpected error: " + ending.message());
  }

  private @Nullable String url() {
    String url = session.environment().getOrDefault("BATON_URL", "");
    return url.isBlank()
        ? null
        : Endpoint.from(Map.of("BATON_URL", url, "BATON_TOKEN", "unused")).url();
  }

  private @Nullable String token() throws IOException {
    if ("-".equals(join)) {
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      for (int next = session.in().read();
          next >= 0 && next != '\n' && line.size() < MAX_TOKEN;
          next = session.in().read()) {
        line.write(next);
      }
      return line.toString(UTF_8);
    }
    String variable = session.environment().getOrDefault("BATON_JOIN_TOKEN", "");
    return join != null || variable.isBlank() ? join : variable;
  }

  private void announce(String box) {
    if (session.output().isJson()) {
      session.output().result(Json.object().put("box", box), "");
    }
  }

  private void log(Log.Level level, String message) {
    session
        .output()
        .note(level.name().toLowerCase(Locale.ROOT) + ": " + Names.oneLine(message, 2000));
  }
}
