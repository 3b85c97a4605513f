package dev.baton.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.output.Failure;
import dev.baton.move.contract.model.InstanceSpec;
import dev.baton.shared.Names;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One request to the API.
 *
 * @param key its idempotency key
 * @param expected a field that every successful reply has, by which Baton's reply is known
 */
public record Call(
    String method, String path, @Nullable JsonNode body, @Nullable String key, String expected) {

  public static Call get(String path, String expected) {
    return new Call("GET", path, null, null, expected);
  }

  public static Call post(String path, JsonNode body, String expected) {
    return new Call("POST", path, body, null, expected);
  }

  public static Call put(String path, JsonNode body, String expected) {
    return new Call("PUT", path, body, null, expected);
  }

  public static Call delete(String path, String expected) {
    return new Call("DELETE", path, null, null, expected);
  }

  /** Starts an operation. */
  public static Call start(String method, String path, JsonNode body, String key) {
    requireKey(key);
    return new Call(method, path, body, key, "id");
  }

  public static void requireKey(String key) {
    // HTTP drops the spaces around a header's value, which would make two keys one.
    if (!key.matches("[\\x20-\\x7e]{1,200}") || !key.equals(key.strip())) {
      throw Failure.usage(
          "invalid_key",
          "--key must be 1 to 200 printable ASCII characters, with no space at either end");
    }
  }

  /** The id of the operation that a key starts. */
  public static String operationOf(String key) {
    return Names.operationOf(key);
  }

  public static String operationPath(String id) {
    return "/v1/operations/" + operationId(id);
  }

  static String operationId(String id) {
    if (!id.matches("[\\w-]{1,100}")) {
      throw Failure.usage(
          "invalid_name", Names.quote(id) + " is not an operation id: see `baton op list`");
    }
    return id;
  }

  public static String appPath(String app) {
    return "/v1/apps/" + Names.app(app);
  }

  public static String boxPath(String box) {
    return "/v1/boxes/" + Names.box(box);
  }

  public static String runPath(String run) {
    if (!run.matches("[a-z0-9][a-z0-9_-]{0,62}")) {
      throw Failure.usage(
          "invalid_name",
          Names.quote(run)
              + " cannot name a run: use 1 to 63 lower-case letters, digits, hyphens and"
              + " underscores, and begin with a letter or digit");
    }
    return "/v1/runs/" + run;
  }

  /** A host name means the same in upper case. */
  public static String instancePath(String name) {
    String lower = name.matches("\\p{ASCII}*") ? name.toLowerCase(Locale.ROOT) : name;
    return "/v1/instances/" + InstanceSpec.checkName(lower);
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
