package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;

/** Ends a command with a message for the user and an exit code. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Exit exit;
  private final ObjectNode error;

  /** The code is a stable name in snake case, for scripts. */
  public Failure(Exit exit, String code, String message) {
    this(exit, Json.object().put("code", code).put("message", message));
  }

  private Failure(Exit exit, ObjectNode error) {
    super(null, null, false, false);
    this.exit = exit;
    this.error = error;
  }

  public static Failure usage(String code, String message) {
    return new Failure(Exit.USAGE, code, message);
  }

  /** For Ctrl-C, after which it is not known what became of a request. */
  public static Failure interrupted() {
    return new Failure(Exit.UNREACHABLE, "interrupted", "interrupted");
  }

  /** Adds a line of advice, and a field that tells a script the same. */
  public Failure advising(String advice, String field, String value) {
    return new Failure(
        exit, error.deepCopy().put("message", getMessage() + "\n" + advice).put(field, value));
  }

  /** Adds a line of advice. */
  public Failure advising(String advice) {
    return new Failure(exit, error.deepCopy().put("message", getMessage() + "\n" + advice));
  }

  public Exit exit() {
    return exit;
  }

  public String code() {
    return error.path("code").asText();
  }

  @Override
  public String getMessage() {
    return error.path("message").asText();
  }

  JsonNode document() {
    return Json.object().set("error", error);
  }
}
