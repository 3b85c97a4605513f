package dev.baton.shared.http;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Principal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An authenticated request, matched to a route.
 *
 * @param headers with names in lower case
 */
public record Request(
    Principal principal,
    Map<String, String> path,
    Map<String, String> query,
    Map<String, String> headers,
    String body) {

  /** From a caller who has no scope. */
  public Request(
      String caller,
      Map<String, String> path,
      Map<String, String> query,
      Map<String, String> headers,
      String body) {
    this(Principal.unscoped(caller), path, query, headers, body);
  }

  /** How records name the caller. */
  public String caller() {
    return principal.actor();
  }

  public String path(String name) {
    return requireNonNull(path.get(name));
  }

  public Optional<String> query(String name) {
    return Optional.ofNullable(query.get(name)).filter(value -> !value.isEmpty());
  }

  /** A parameter of the query that must match a regular expression, if it is given. */
  public Optional<String> query(String name, String form, String expected) {
    Optional<String> given = query(name);
    if (given.filter(it -> !it.matches(form)).isPresent()) {
      throw mustBe(name, given.orElseThrow(), expected);
    }
    return given;
  }

  public long number(String name, long ifAbsent, long least, long most) {
    String text = query(name).orElse(Long.toString(ifAbsent));
    long value = text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
    if (value < least || value > most) {
      throw mustBe(name, text, "a whole number from %d to %d".formatted(least, most));
    }
    return value;
  }

  /** The refusal of a parameter of the query. */
  public static Refusal mustBe(String name, String given, String expected) {
    return Refusal.invalid(
        "invalid_query", "%s is %s: it must be %s".formatted(name, Names.quote(given), expected));
  }

  /** The caller's idempotency key, if it sent one. */
  public Optional<String> idempotencyKey() {
    Optional<String> key = Optional.ofNullable(headers.get("idempotency-key"));
    if (key.filter(text -> !text.matches("[\\x20-\\x7e]{1,200}")).isPresent()) {
      throw Refusal.invalid(
          "invalid_key", "an idempotency key is 1 to 200 printable ASCII characters");
    }
    return key;
  }

  /** Refuses the request if it has an {@code If-Match} that names another version. */
  public void requireMatch(long version) {
    String wanted = headers.getOrDefault("if-match", "*").strip();
    if (!wanted.equals("*") && !wanted.equals(Response.etag(version))) {
      throw new Refusal(
          Refusal.Reason.STALE,
          "stale",
          "If-Match is out of date: the ETag is now " + Response.etag(version));
    }
  }

  /** Reads the body as a JSON object with none but these fields. */
  public Fields fields(String... known) {
    return anyFields().only(List.of(known));
  }

  /** Reads the body as a JSON object, for a sender that may be newer than this release. */
  public Fields anyFields() {
    return Fields.parse(body);
  }

  @Override
  public String toString() {
    return "Request[caller=" + caller() + ", path=" + path + "]";
  }
}
