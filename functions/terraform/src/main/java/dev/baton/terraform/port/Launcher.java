package dev.baton.terraform.port;

import org.jspecify.annotations.Nullable;

/**
 * Starts runners, and knows whether they live. A job is launched at most once and is known by its
 * id alone: at most 36 lower-case letters, digits and hyphens. Any method may throw a {@link
 * dev.baton.shared.TransientFailure}, and none takes longer than a few seconds.
 */
public interface Launcher {
  /** What the launcher knows of a job. */
  enum Presence {
    /** The runner, or something that it started, is starting, running or stopping. */
    ALIVE,
    /** Nothing of it runs, or ever will again. */
    DEAD,
    /** The launcher answered, and has no such job: not yet, not ever or not any more. */
    UNHEARD_OF
  }

  /**
   * One look.
   *
   * @param reason why it is dead, if that is known
   */
  record Sighting(Presence presence, @Nullable String reason) {}

  /**
   * Starts a runner with {@code BATON_URL} and {@code BATON_JOB_TOKEN}. After a failure it may yet
   * start.
   *
   * @throws dev.baton.shared.Refusal if it has not started and another try cannot help
   */
  void launch(String job, String token);

  Sighting look(String job);

  /** Sends SIGTERM, and sees to SIGKILL two minutes later. Repeating it does not hurry that. */
  void stop(String job);

  /** Whether it refuses every job. */
  default boolean isSwitchedOff() {
    return false;
  }
}
