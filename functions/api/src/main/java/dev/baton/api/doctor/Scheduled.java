package dev.baton.api.doctor;

import dev.baton.shared.Check;
import dev.baton.shared.Platform;
import dev.baton.shared.health.Heartbeat;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The functions that run each minute, which are known by their heartbeats. */
enum Scheduled {
  REAPER(Heartbeat.REAPER, "nothing expires, and a lost message stalls its operation"),
  NOTIFY(Heartbeat.NOTIFY, "no webhook is told, and the alarms for operations are blind");

  /** Runs can be two minutes apart, and one that follows closely leaves no heartbeat. */
  private static final Duration SILENCE = Duration.ofMinutes(5);

  private final String function;
  private final String meanwhile;

  Scheduled(String function, String meanwhile) {
    this.function = function;
    this.meanwhile = meanwhile;
  }

  String function() {
    return function;
  }

  Optional<Heartbeat.Beat> latest(Platform platform) {
    return new Heartbeat(platform, function).latest();
  }

  /** Adds the function's version to {@code versions}. */
  Check check(Platform platform, Map<String, String> versions) {
    String schedule =
        "Check that its schedule in EventBridge Scheduler is enabled, and read its log. Until it"
            + " runs, "
            + meanwhile
            + ".";
    Heartbeat.Beat beat = latest(platform).orElse(null);
    if (beat == null) {
      return Check.broken(
          function, "it has never run", "Give a new stack two minutes. " + schedule);
    }
    versions.put(function, beat.version());
    String ran = "it last ran " + Ages.between(beat.at(), platform.now()) + " ago";
    if (platform.now().isAfter(beat.at().plus(SILENCE))) {
      return Check.broken(function, ran, schedule);
    }
    if (beat.failed() > 0) {
      return Check.warning(
          function,
          ran + ", and failed on " + beat.failed() + " of its items",
          "Its log names each. It tries them again each time.");
    }
    return beat.complete()
        ? Check.ok(function, ran)
        : Check.warning(
            function,
            ran + ", and ran out of time",
            "A backlog clears by itself. If this lasts, see whether the table is throttled.");
  }
}
