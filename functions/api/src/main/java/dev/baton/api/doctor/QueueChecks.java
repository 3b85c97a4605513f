package dev.baton.api.doctor;

import dev.baton.shared.Check;
import dev.baton.shared.Platform;
import dev.baton.shared.Plural;
import dev.baton.shared.health.Probes;
import dev.baton.shared.queue.DeadLetters;
import dev.baton.shared.secrets.Credentials;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a probe and the dead letters say of a queue and its function. */
record QueueChecks(Platform platform, Credentials credentials) {
  private static final Duration SKEW = Duration.ofSeconds(5);

  /** The credential that a function's check is about, by the check's name. */
  private static final Map<String, String> TRIED =
      Map.of("credentials/fly", Credentials.FLY, "credentials/google", Credentials.GOOGLE);

  List<Check> answered(String queue, Instant askedAt, Optional<Probes.Answer> answer) {
    String name = "queue/" + queue;
    if (answer.isEmpty()) {
      return List.of(
          Check.broken(
              name,
              "its function has not answered a probe in %s, so its credentials were not tried"
                  .formatted(Ages.between(askedAt, platform.now())),
              "Check that the %s function's SQS trigger is enabled, that it is not throttled, and"
                      .formatted(queue)
                  + " that it is of this release; its log says why it fails."));
    }
    Probes.Answer said = answer.get();
    return said.version() == null
        ? List.of(said.check())
        : List.of(timing(name, said), allowingForStandIns(said.check()));
  }

  Check deadLetters(String queue) {
    String name = "dead-letters/" + queue;
    return Check.attempt(
        name,
        () ->
            platform
                .queue(queue)
                .deadLetters()
                .map(dead -> counted(name, queue, dead))
                .orElseGet(
                    () ->
                        Check.warning(
                            name,
                            "the queue has no dead-letter queue, so a failing message goes unseen",
                            "Give the queue the redrive policy that template.yaml has for it.")));
  }

  private static Check counted(String name, String queue, DeadLetters dead) {
    if (dead.count() == 0) {
      return Check.ok(name, "none");
    }
    String clear =
        dead.url() == null
            ? "restart `baton dev` to clear the count"
            : "run `aws sqs purge-queue --queue-url " + dead.url() + "`";
    return Check.broken(
        name,
        "the function has given up on " + Plural.of(dead.count(), "message"),
        "Find the cause in the %s function's log, then %s. No operation needs those messages."
            .formatted(queue, clear));
  }

  /** A function answers after it is asked and before its answer is read, if the clocks agree. */
  private Check timing(String name, Probes.Answer said) {
    Instant now = platform.now();
    boolean behind = said.at().isBefore(said.askedAt().minus(SKEW));
    if (behind || said.at().isAfter(now.plus(SKEW))) {
      return Check.broken(
          name,
          "its function answers, with a clock at least %s %s the API's"
              .formatted(
                  behind ? Ages.between(said.at(), said.askedAt()) : Ages.between(now, said.at()),
                  behind ? "behind" : "ahead of"),
          "Leases and deadlines go by these clocks. Deploy again for fresh instances, and tell AWS"
              + " if it lasts.");
    }
    return Check.ok(name, "its function answered in " + Ages.between(said.askedAt(), said.at()));
  }

  private Check allowingForStandIns(Check check) {
    String credential = TRIED.get(check.name());
    boolean quiet = check.fix() == null;
    return quiet && credential != null && credentials.isStandIn(credential)
        ? Check.skipped(check.name(), "the built-in stand-in takes this provider's place")
        : check;
  }
}
