package dev.baton.simulator;

import static java.util.Objects.requireNonNullElse;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.baton.shared.Json;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The API's OpenAPI document, against which exchanges are checked. It is read more strictly than a
 * client would: a field that it does not name is a violation.
 */
public final class ApiDescription {
  private final ObjectNode document;
  private final List<Described> routes = new ArrayList<>();
  private final SchemaRegistry registry =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
  private final Map<String, Schema> schemas = new ConcurrentHashMap<>();

  /** Validating is slow, and a million exchanges have only some hundreds of shapes. */
  private final Set<Shape> valid = ConcurrentHashMap.newKeySet();

  private record Shape(String place, long hash) {}

  /** A route, and what the document says of it. */
  public record Described(Route route, JsonNode operation) {
    public String name() {
      return route.method() + " " + route.path();
    }

    public JsonNode takes() {
      return schemaOf(operation.path("requestBody"));
    }
  }

  public ApiDescription(JsonNode served) {
    document = served.deepCopy();
    close(document);
    document
        .path("paths")
        .forEachEntry(
            (path, methods) ->
                methods.forEachEntry(
                    (method, operation) -> {
                      String verb = method.toUpperCase(Locale.ROOT);
                      Route route = new Route(verb, path, unused -> Response.ok(operation));
                      routes.add(new Described(route, operation));
                    }));
  }

  public List<Described> routes() {
    return routes;
  }

  public Optional<Described> find(APIGatewayV2HTTPEvent event) {
    String method =
        Optional.ofNullable(event.getRequestContext())
            .map(it -> it.getHttp().getMethod())
            .orElse("");
    String path = requireNonNullElse(event.getRawPath(), "");
    return routes.stream()
        .filter(it -> it.route().method().equals(method) && mayMatch(it.route().path(), path))
        .filter(it -> it.route().match(path).isPresent())
        .min(Comparator.comparing(it -> !it.route().path().equals(path)));
  }

  /** What a reference refers to; anything else, as it is. */
  public JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? document.at(node.path("$ref").asText().substring(1)) : node;
  }

  /** Requires a reply to be as described, and so a request that was accepted. */
  public void check(APIGatewayV2HTTPEvent request, Api.Reply reply) {
    boolean accepted = reply.status() < 400;
    Described described = find(request).orElse(null);
    if (described == null) {
      Violation.unless(!accepted, () -> "OpenAPI lacks a route for " + request.getRawPath());
      validate("an error", schemaOf(document.at("/components/responses/Error")), reply.body());
      return;
    }
    String place = described.name() + " " + reply.status();
    JsonNode responses = described.operation().path("responses");
    JsonNode response = responses.path(Integer.toString(reply.status()));
    Violation.unless(!accepted || response.isObject(), () -> "OpenAPI lacks " + place);
    validate(
        place,
        schemaOf(response.isObject() ? response : resolve(responses.path("default"))),
        reply.body());
    String body = requireNonNullElse(request.getBody(), "");
    if (accepted && body.startsWith("{") && resolve(described.takes()).has("properties")) {
      validate("the body of " + described.name(), described.takes(), withoutNulls(body));
    }
  }

  /** The API takes null for absent. */
  private static JsonNode withoutNulls(String body) {
    return Json.read(body, ObjectNode.class).removeNulls();
  }

  private void validate(String place, JsonNode schema, JsonNode value) {
    Shape shape = new Shape(place, shapeOf(value));
    if (valid.contains(shape)) {
      return;
    }
    List<?> errors =
        schemas
            .computeIfAbsent(place, unused -> compile(schema))
            .validate(value.toString(), InputFormat.JSON);
    Violation.unless(errors.isEmpty(), () -> place + " is not as OpenAPI says: " + errors);
    valid.add(shape);
  }

  private Schema compile(JsonNode schema) {
    ObjectNode root = schema.deepCopy();
    root.set("components", document.path("components"));
    return registry.getSchema(root.toString(), InputFormat.JSON);
  }

  /** Tells values apart by their fields and types, and by words, which may be those of an enum. */
  private static long shapeOf(JsonNode value) {
    long hash = value.getClass().getName().hashCode();
    if (value.isObject()) {
      for (var field : value.properties()) {
        hash = hash * 1_000_003 + field.getKey().hashCode() * 31L + shapeOf(field.getValue());
      }
    } else if (value.isArray()) {
      hash += value.valueStream().mapToLong(ApiDescription::shapeOf).distinct().sum() * 37;
    } else if (value.isTextual() && isWord(value.textValue())) {
      hash += value.textValue().hashCode() * 41L;
    }
    return hash;
  }

  private static boolean isWord(String text) {
    return text.length() <= 20 && text.chars().allMatch(it -> it > '9' || it == '-');
  }

  /** Saves splitting most paths: this is asked for every request in the simulator. */
  private static boolean mayMatch(String template, String path) {
    int open = template.indexOf('{');
    return path.regionMatches(0, template, 0, open < 0 ? template.length() : open);
  }

  private static JsonNode schemaOf(JsonNode body) {
    return body.path("content").path("application/json").path("schema");
  }

  private static void close(JsonNode node) {
    if (node instanceof ObjectNode schema
        && schema.path("type").asText().equals("object")
        && schema.has("properties")) {
      schema.putIfAbsent("additionalProperties", schema.booleanNode(false));
    }
    node.forEach(ApiDescription::close);
  }
}
