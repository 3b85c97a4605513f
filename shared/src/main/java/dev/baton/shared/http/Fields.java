package dev.baton.shared.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The fields of a JSON object from a user, read strictly: an error names the field at fault. */
public record Fields(ObjectNode json) {

  private static final int MAX_REASON = 500;

  /** Jackson's messages quote the input, so each is put into words of our own. */
  private static final List<Map.Entry<String, String>> CAUSES =
      List.of(
          Map.entry("^Duplicate field", "it repeats a key"),
          Map.entry("^Unexpected end-of-input", "it ends too early"),
          Map.entry("^Trailing token", "more follows the end of the document"),
          Map.entry("^Unexpected character \\('[/#]'", "JSON has no comments"),
          Map.entry("^Unexpected character \\('`'", "remove the Markdown fence"),
          Map.entry(
              "^Unexpected character \\('[}\\]]'", "a value is missing, or a comma is left over"),
          Map.entry(
              "^Unexpected character .*code (160|65279)",
              "there is an invisible character that is not a space"),
          Map.entry("expecting comma", "a comma is missing"),
          Map.entry(
              "^Unrecognized token|double-quote|code (39|822[01])",
              "text goes in straight double quotes"));

  static Fields parse(String body) {
    JsonNode tree = body.isBlank() ? Json.object() : parseDocument(body, "the body");
    if (!(tree instanceof ObjectNode object)) {
      throw Refusal.invalid("invalid_json", "the body must be a JSON object");
    }
    return new Fields(object);
  }

  Fields only(List<String> known) {
    for (var field : json.properties()) {
      if (!known.contains(field.getKey())) {
        throw Refusal.invalid(
            "unknown_field",
            "unknown field %s: this route takes %s"
                .formatted(
                    Names.quote(field.getKey()),
                    known.isEmpty() ? "none" : String.join(", ", known)));
      }
    }
    return this;
  }

  /** Parses a user's JSON. An error gives the place and never the text, which may be a secret. */
  public static JsonNode parseDocument(String text, String name) {
    try {
      JsonNode tree = Json.parse(text.startsWith("\uFEFF") ? text.substring(1) : text);
      // An escape can spell half of a surrogate pair, which no store would keep as it is.
      if (!UTF_8.newEncoder().canEncode(tree.toString())) {
        throw Refusal.invalid("invalid_json", name + " has an escape that is not valid Unicode");
      }
      return tree;
    } catch (StreamConstraintsException e) {
      throw Refusal.invalid(
          "invalid_json",
          name + " nests deeper than " + Json.MAX_DEPTH + " levels, or has a huge number");
    } catch (JsonProcessingException e) {
      JsonLocation at = requireNonNullElse(e.getLocation(), JsonLocation.NA);
      throw Refusal.invalid(
          "invalid_json",
          "%s is not valid JSON at line %d, column %d: %s"
              .formatted(
                  name,
                  at.getLineNr(),
                  at.getColumnNr(),
                  cause(String.valueOf(e.getOriginalMessage()))));
    }
  }

  private static String cause(String parserMessage) {
    return CAUSES.stream()
        .filter(known -> Pattern.compile(known.getKey()).matcher(parserMessage).find())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("something else was expected here");
  }

  public Optional<JsonNode> get(String name) {
    return Optional.ofNullable(json.get(name)).filter(value -> !value.isNull());
  }

  public Optional<String> text(String name) {
    return typed(name, JsonNode::isTextual, "a string").map(JsonNode::textValue);
  }

  public String requiredText(String name) {
    return text(name).orElseThrow(() -> mustBe(name, "given"));
  }

  /** A required note from a person, such as a reason. */
  public String line(String name, int maxLength) {
    return text(name)
        .map(String::strip)
        .filter(text -> !text.isEmpty() && text.length() <= maxLength)
        .map(text -> Names.oneLine(text, maxLength))
        .orElseThrow(() -> mustBe(name, "text of 1 to " + maxLength + " characters"));
  }

  /** The required field {@code reason}. */
  public String reason() {
    return line("reason", MAX_REASON);
  }

  /** A required SHA-256, in lower-case hex. */
  public String sha256(String name) {
    return text(name)
        .filter(it -> it.matches("[0-9a-f]{64}"))
        .orElseThrow(() -> mustBe(name, "64 hexadecimal digits"));
  }

  public Optional<Boolean> flag(String name) {
    return typed(name, JsonNode::isBoolean, "true or false").map(JsonNode::booleanValue);
  }

  public boolean isDryRun() {
    return flag("dryRun").orElse(false);
  }

  public Optional<Integer> integer(String name) {
    return typed(name, JsonNode::isInt, "a whole number").map(JsonNode::intValue);
  }

  public Optional<Duration> duration(String name) {
    String expected = "a duration such as 500ms, 90s or 1h30m";
    return typed(name, JsonNode::isTextual, expected)
        .map(value -> Durations.parse(value.textValue()).orElseThrow(() -> mustBe(name, expected)));
  }

  public List<String> texts(String name) {
    Predicate<JsonNode> strings =
        value -> value.isArray() && value.valueStream().allMatch(JsonNode::isTextual);
    return typed(name, strings, "a list of strings").stream()
        .flatMap(JsonNode::valueStream)
        .map(JsonNode::textValue)
        .toList();
  }

  public Map<String, Integer> integers(String name) {
    Predicate<JsonNode> numbers =
        value -> value.isObject() && value.valueStream().allMatch(JsonNode::isInt);
    Map<String, Integer> values = new TreeMap<>();
    typed(name, numbers, "an object of whole numbers")
        .ifPresent(
            object -> object.forEachEntry((key, value) -> values.put(key, value.intValue())));
    return values;
  }

  public Map<String, String> textsByName(String name) {
    Map<String, String> values = new TreeMap<>();
    typed(
            name,
            value -> value.isObject() && value.valueStream().allMatch(JsonNode::isTextual),
            "an object of strings")
        .ifPresent(
            object -> object.forEachEntry((key, value) -> values.put(key, value.textValue())));
    return values;
  }

  /** A field that a program of ours filled from a record. The caller checks what is in it. */
  public <T> Optional<T> value(String name, Class<T> type) {
    try {
      return typed(name, JsonNode::isObject, "an object").map(tree -> Json.read(tree, type));
    } catch (IllegalArgumentException e) {
      throw mustBe(name, "laid out as /v1/openapi.json says");
    }
  }

  public static Refusal mustBe(String name, String expected) {
    return Refusal.invalid("invalid_field", name + " must be " + expected);
  }

  private Optional<JsonNode> typed(String name, Predicate<JsonNode> test, String expected) {
    Optional<JsonNode> value = get(name);
    if (value.filter(test.negate()).isPresent()) {
      throw mustBe(name, expected);
    }
    return value;
  }
}
