package dev.baton.shared.attention;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.baton.shared.Names;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Key;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Something that a person should know of. One with neither app nor box is everybody's.
 *
 * @param id the same for as long as it lasts
 * @param kind that of its operation
 * @param next the command to run
 * @param since when it began, if that is known; a later time makes it a new occurrence
 */
public record Concern(
    String id,
    Topic type,
    @Nullable String app,
    @Nullable String box,
    @Nullable String operation,
    @Nullable String kind,
    String message,
    String next,
    @Nullable Instant since) {
  private static final int MAX_MESSAGE = 1000;

  public Concern {
    message = Names.oneLine(message, MAX_MESSAGE);
    next = Names.oneLine(next, MAX_MESSAGE);
  }

  /** The subject tells it from the others of its type. */
  public static Concern of(Topic type, String subject, String message, String next) {
    String sentence = message.matches("(?s).*[.!?]") ? message : message + ".";
    return new Concern(
        type.json() + ":" + subject, type, null, null, null, null, sentence, next, null);
  }

  /** One whose subject is an operation at its present step. */
  public static Concern of(Topic type, Run run, String message, String next) {
    return of(type, run.id() + ":" + run.position().step(), message, next).during(run);
  }

  public static Concern unreadable(Key key) {
    return of(
        Topic.ITEM_UNREADABLE,
        key.toString(),
        "The item %s is damaged or is of a later release, so nothing can be told of it."
            .formatted(key),
        "baton doctor");
  }

  /** Such as "The deploy op-… of fly/shop". */
  public static String title(Run run) {
    return "The %s %s of %s".formatted(run.kind().name(), run.id(), run.pin().resource());
  }

  /** A time as a message gives it. */
  public static Instant time(Instant exact) {
    return exact.truncatedTo(ChronoUnit.SECONDS);
  }

  /** False for good news, and for a reminder of something that somebody chose. */
  @JsonProperty
  public boolean urgent() {
    return type.weight() == Topic.Weight.URGENT || type == Topic.OPERATION_FAILED;
  }

  public Concern in(String itsApp) {
    return new Concern(id, type, itsApp, box, operation, kind, message, next, since);
  }

  public Concern on(String itsBox) {
    return new Concern(id, type, app, itsBox, operation, kind, message, next, since);
  }

  public Concern during(Run run) {
    return new Concern(
        id, type, run.pin().app(), box, run.id(), run.kind().name(), message, next, since);
  }

  public Concern begunAt(@Nullable Instant time) {
    return new Concern(id, type, app, box, operation, kind, message, next, time);
  }
}
