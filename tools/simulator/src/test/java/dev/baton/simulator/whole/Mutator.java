package dev.baton.simulator.whole;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.ApiDescription;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spoils a request that was accepted, in one or two of the ways that clients and people do. */
final class Mutator {
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "-",
          "*",
          ".",
          "..",
          "a/b",
          "A",
          "0",
          "-1",
          "1.5",
          "100",
          "auto",
          "null",
          "\0",
          "\n",
          "é😀",
          "\uFEFF",
          "\u202E",
          "%",
          "%s%n",
          "{{a}}",
          "$1\\",
          "<b>",
          "a=b",
          "a:b",
          "shop:read",
          "*:admin",
          "a,a",
          "0s",
          "1ms",
          "1h",
          "-5m",
          "999999999d",
          "9999999999999999999h",
          "106751991167300d",
          "PT9223372036854775807S",
          "PT-1S",
          "2147483648",
          "9223372036854775807",
          "99999999999999999999",
          "0000-00-00T00:00:00Z",
          "0001-01-01T00:00:00Z",
          "1969-12-31T23:59:59Z",
          "2030-06-01T00:00:00+02:00",
          "9999-12-31T23:59:59Z",
          "+999999999-12-31T23:59:59Z",
          "-999999999-01-01T00:00:00Z",
          "op-00000000000000000000",
          "default",
          "shop",
          "db",
          "lab",
          "train",
          "edge",
          "west",
          "https://",
          "a".repeat(64),
          "a".repeat(2100),
          "😀".repeat(260),
          "a.".repeat(6000),
          "x".repeat(400_000));
  private static final List<String> VALUES =
      List.of(
          "null",
          "true",
          "false",
          "0",
          "-1",
          "1",
          "2",
          "1.5",
          "1e400",
          "2147483647",
          "-2147483648",
          "9223372036854775807",
          "9".repeat(900),
          "[]",
          "{}",
          "[null]",
          "[[]]",
          "[1]",
          "{\"a\":null}",
          "{\"\":\"\"}",
          "{\"a\":-1}",
          "[".repeat(55) + "]".repeat(55),
          "{\"a\":".repeat(55) + "1" + "}".repeat(55),
          "[" + "\"a\",".repeat(5000) + "\"b\"]");
  private static final List<String> BODIES =
      List.of(
          "",
          "null",
          "[]",
          "1",
          "\"\"",
          "{",
          "{}{}",
          "\uFEFF{}",
          "{\"a\":1,\"a\":2}",
          "{\"a\":\"\\ud800\"}",
          "a=b",
          "[".repeat(20_000),
          "{\"a\":".repeat(20_000),
          "{\"a\":" + "1".repeat(5000) + "}");
  private static final List<String> HEADERS =
      List.of("idempotency-key", "if-match", "content-md5", "authorization");

  private final RandomGenerator random;
  private final ApiDescription description = Api.description();

  Mutator(RandomGenerator random) {
    this.random = random;
  }

  APIGatewayV2HTTPEvent spoil(APIGatewayV2HTTPEvent good, ApiDescription.Described route) {
    APIGatewayV2HTTPEvent event =
        Api.event(route.route().method(), good.getRawPath(), good.getHeaders(), good.getBody());
    event.setRawQueryString(good.getRawQueryString());
    do {
      int choice = random.nextInt(route.takes().isMissingNode() ? 6 : 24);
      switch (choice) {
        case 0, 1 -> event.setRawPath(path(event.getRawPath(), route.route().path()));
        case 2, 3 -> event.setRawQueryString(query(event.getRawQueryString(), route));
        case 4 -> event.getHeaders().put(pick(HEADERS), text());
        case 5 -> whole(event);
        default -> event.setBody(fields(event.getBody(), route));
      }
    } while (random.nextInt(4) == 0);
    return event;
  }

  private String path(String path, String template) {
    String[] segments = path.split("/", -1);
    String[] named = template.split("/", -1);
    List<Integer> parameters =
        IntStream.range(0, named.length).filter(it -> named[it].startsWith("{")).boxed().toList();
    if (parameters.isEmpty() || segments.length != named.length) {
      return path + "/" + text();
    }
    segments[pick(parameters)] = text();
    return String.join("/", segments);
  }

  private String query(String query, ApiDescription.Described route) {
    List<String> names = new ArrayList<>();
    for (JsonNode parameter : route.operation().path("parameters")) {
      if (description.resolve(parameter).path("in").asText().equals("query")) {
        names.add(description.resolve(parameter).path("name").asText());
      }
    }
    String name = names.isEmpty() ? "other" : pick(names);
    String value = random.nextInt(8) == 0 ? text() : URLEncoder.encode(text(), UTF_8);
    return query.replaceAll("(^|&)" + name + "=[^&]*", "") + "&" + name + "=" + value;
  }

  private void whole(APIGatewayV2HTTPEvent event) {
    event.setBody(random.nextBoolean() ? pick(BODIES) : edited(event.getBody()));
    event.setIsBase64Encoded(random.nextInt(6) == 0);
  }

  /** Changes, drops or adds one field, at any depth. */
  private String fields(String body, ApiDescription.Described route) {
    ObjectNode root;
    try {
      root = (ObjectNode) Json.parse(body);
    } catch (JsonProcessingException | ClassCastException spoiltAlready) {
      return body;
    }
    JsonNode schema = description.resolve(route.takes());
    JsonNode node = root;
    while (true) {
      Set<String> names = new TreeSet<>();
      Stream.of(node, schema.path("properties"))
          .forEach(it -> it.fieldNames().forEachRemaining(names::add));
      String name = names.isEmpty() || random.nextInt(30) == 0 ? text() : pick(List.copyOf(names));
      JsonNode child = node.isArray() ? node.path(0) : node.path(name);
      if (child.isContainerNode() && random.nextInt(4) > 0) {
        schema =
            description.resolve(
                node.isArray() ? schema.path("items") : schema.path("properties").path(name));
        node = child;
        continue;
      }
      JsonNode value = value(child);
      if (node instanceof ArrayNode array) {
        array.insert(0, value);
      } else if (value.isNull() && random.nextBoolean()) {
        ((ObjectNode) node).remove(name);
      } else {
        ((ObjectNode) node).set(name, value);
      }
      return root.toString();
    }
  }

  private JsonNode value(JsonNode before) {
    int choice = random.nextInt(10);
    if (before.isTextual() && choice < (before.asText().length() > 60 ? 8 : 1)) {
      return Json.tree(edited(before.asText()));
    }
    if (choice == 9) {
      return NullNode.getInstance();
    }
    return choice < (before.isNumber() ? 2 : 6)
        ? Json.tree(text())
        : Json.read(pick(VALUES), JsonNode.class);
  }

  /** Cuts a file's text short, or replaces one of its words or values. */
  private String edited(String text) {
    List<MatchResult> words =
        Pattern.compile("\"[^\"]{0,80}\"|\\w{1,80}").matcher(text).results().limit(500).toList();
    if (words.isEmpty() || random.nextInt(8) == 0) {
      return text.substring(0, random.nextInt(text.length() + 1));
    }
    MatchResult word = pick(words);
    String other = random.nextBoolean() ? Json.write(text()) : pick(VALUES);
    return text.substring(0, word.start()) + other + text.substring(word.end());
  }

  private String text() {
    return pick(TEXTS);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
