package dev.baton.cli.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.client.Deadline;
import dev.baton.cli.client.Endpoint;
import dev.baton.cli.client.LoginFile;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.shared.Check;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Version;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Makes the checks that only this computer can, and then has the control plane make its own. */
record Examination(Session session, Consumer<Check> found) {
  private static final Duration POLL = Duration.ofMillis(400);
  private static final Duration EXPIRY_NOTICE = Duration.ofDays(7);
  private static final Duration SLIGHT_SKEW = Duration.ofSeconds(30);

  /** Past this, AWS refuses a signed request. */
  private static final Duration GRAVE_SKEW = Duration.ofMinutes(5);

  private static final String UPGRADE =
      "Deploy this release's stack with `sam deploy`, or use the CLI of the stack's release.";

  /** Returns what kept it from making every check. That is among the findings too. */
  Optional<Failure> run(Duration patience) {
    try {
      Endpoint endpoint = session.endpoint();
      found.accept(login(endpoint));
      JsonNode self = new Logins(session).whoami(endpoint);
      ApiClient api = session.api();
      Instant before = session.time().instant();
      JsonNode about = api.send(Call.get("/v1/version", "time"));
      Instant after = session.time().instant();
      Instant now = Instant.parse(Text.of(about, "time"));
      found.accept(token(self, now));
      found.accept(clock(before, now, after));
      found.accept(version(Text.of(about, "version")));
      probe(api, session.deadline(patience));
      return Optional.empty();
    } catch (Failure failure) {
      found.accept(explain(failure));
      return Optional.of(failure);
    }
  }

  private void probe(ApiClient api, Deadline deadline) {
    JsonNode progress = api.send(Call.post("/v1/probes", Json.object(), "probe"));
    String path = "/v1/probes/" + progress.path("probe").asLong();
    for (int polls = 0; !progress.path("pending").isEmpty() && !deadline.hasPassed(); polls++) {
      if (polls == 5) {
        session.output().note("Waiting for " + Text.list(progress.path("pending")) + " to answer.");
      }
      deadline.sleep(POLL);
      progress = api.send(Call.get(path, "pending"));
    }
    for (JsonNode check : api.send(Call.get(path + "/checks", "checks")).path("checks")) {
      found.accept(Json.read(check, Check.class));
    }
  }

  private Check login(Endpoint endpoint) {
    List<String> variables = new Logins(session).variables();
    Optional<LoginFile> file = LoginFile.in(session.environment());
    if (file.filter(LoginFile::isExposed).isPresent()) {
      return Check.warning(
          "login",
          "other users have rights to " + file.get().path(),
          "Run `chmod 600` on it, and replace its token if they may have read it.");
    }
    String source = variables.contains("BATON_TOKEN") ? "BATON_TOKEN" : "the stored login";
    return Check.ok("login", endpoint + ", with " + source);
  }

  private static Check token(JsonNode self, Instant now) {
    String who = "%s, with %s".formatted(Text.of(self, "name"), Text.list(self.path("scopes")));
    if (!self.hasNonNull("expiresAt")) {
      return Check.ok("token", who);
    }
    String message = who + ", expires at " + Text.time(self, "expiresAt");
    return Instant.parse(Text.of(self, "expiresAt")).isAfter(now.plus(EXPIRY_NOTICE))
        ? Check.ok("token", message)
        : Check.warning(
            "token", message, "Have an admin run `baton token create`, then `baton login`.");
  }

  /** The API read its clock between the two readings here, however slow the call was. */
  private static Check clock(Instant before, Instant api, Instant after) {
    boolean ahead = api.isBefore(before);
    Duration skew = ahead ? Duration.between(api, before) : Duration.between(after, api);
    if (skew.compareTo(SLIGHT_SKEW) <= 0) {
      return Check.ok("clock", "this computer agrees with the API");
    }
    return new Check(
        "clock",
        skew.compareTo(GRAVE_SKEW) > 0 ? Check.Status.BROKEN : Check.Status.WARNING,
        "this computer is %s %s the API"
            .formatted(
                Durations.format(skew.truncatedTo(ChronoUnit.SECONDS)),
                ahead ? "ahead of" : "behind"),
        "Switch on network time here, as with `timedatectl set-ntp true`.");
  }

  private static Check version(String api) {
    String own = Version.current();
    return own.equals(api)
        ? Check.ok("version/cli", "the CLI and the API are " + own)
        : Check.warning("version/cli", "the CLI is " + own + " and the API is " + api, UPGRADE);
  }

  private static Check explain(Failure failure) {
    String message = failure.getMessage().lines().findFirst().orElse("");
    return switch (failure.code()) {
      case "invalid_environment", "invalid_login" ->
          Check.broken("login", message, failure.getMessage().substring(message.length()).strip());
      case "unauthenticated" ->
          Check.broken(
              "token",
              message,
              "Get a token from an admin and run `baton login`; BATON_TOKEN outranks that. With"
                  + " AWS credentials, `baton init --stack NAME` makes an admin token.");
      case "forbidden" ->
          Check.broken("scope", message, "Run this with a token that has the scope '*:read'.");
      case "unknown_route" ->
          Check.broken("version/cli", "the API is of a release before this CLI's", UPGRADE);
      case "unreachable", "bad_reply" ->
          Check.broken(
              "api",
              message,
              "Compare the address with the stack's output ApiUrl, and check the network. After an"
                  + " HTTP 5xx, read the API function's log. For a local control plane, start"
                  + " `baton dev` and source its env again.");
      default ->
          Check.broken(
              "api",
              message,
              "The API function's log has the cause. Check that the table exists and is not"
                  + " throttled.");
    };
  }
}
