package dev.baton.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.http.Need;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Puts the OpenAPI document together from parts, so that each kind describes its own routes.
 *
 * <p>A part has a {@code tag}, {@code routes} and {@code schemas}. A route has an {@code id}, a
 * {@code summary}, {@code parameters}, the schema that it {@code takes} and those that it {@code
 * gives}, by status. A schema is JSON Schema, its name, or {@code {page: FIELD, of: NAME}}, and
 * {@code $ref} takes a bare name. A part that repeats a schema's name adds properties to it. Scopes
 * and limits come from the route table.
 */
final class OpenApi {
  private static final Pattern PARAMETER = Pattern.compile("\\{(\\w+)}");

  private OpenApi() {}

  static ObjectNode assemble(ObjectNode outline, List<JsonNode> parts, List<Endpoint> table) {
    ObjectNode document = outline.deepCopy();
    for (JsonNode part : parts) {
      String tag = part.path("tag").asText();
      document.withArrayProperty("tags").addObject().put("name", tag);
      part.path("schemas").forEachEntry((name, schema) -> addSchema(document, name, schema));
      part.path("routes")
          .forEachEntry((name, route) -> addRoute(document, name, tag, route, table));
    }
    for (ObjectNode reference : parentsOfReferences(document)) {
      String target = reference.path("$ref").asText();
      reference.put("$ref", target.startsWith("#") ? target : "#/components/schemas/" + target);
    }
    return document;
  }

  private static void addSchema(ObjectNode document, String name, JsonNode schema) {
    if (document.withObject("/components/schemas").putIfAbsent(name, schema.deepCopy())
        instanceof ObjectNode earlier) {
      schema.path("properties").forEachEntry(earlier.withObjectProperty("properties")::set);
    }
  }

  private static void addRoute(
      ObjectNode document, String name, String tag, JsonNode route, List<Endpoint> table) {
    String[] methodAndPath = name.split(" ", 2);
    ObjectNode operation =
        document
            .withObjectProperty("paths")
            .withObjectProperty(methodAndPath[1])
            .putObject(methodAndPath[0].toLowerCase(Locale.ROOT))
            .put("operationId", route.path("id").asText())
            .put("summary", route.path("summary").asText());
    operation.putArray("tags").add(tag);
    table.stream()
        .filter(endpoint -> endpoint.toString().equals(name))
        .forEach(
            endpoint ->
                operation
                    .put("x-scope", scope(endpoint))
                    .put("x-max-body-bytes", endpoint.maxBodyBytes()));
    operation.set("parameters", parameters(methodAndPath[1], route.path("parameters")));
    if (route.has("takes")) {
      operation.set("requestBody", content(route.path("takes")));
    }
    ObjectNode responses = operation.putObject("responses");
    route
        .path("gives")
        .forEachEntry(
            (status, schema) ->
                responses.set(status, content(schema).put("description", meaning(status))));
    responses.putObject("default").put("$ref", "#/components/responses/Error");
  }

  private static String scope(Endpoint endpoint) {
    Need need = endpoint.need();
    return need == null ? endpoint.audience().name().toLowerCase(Locale.ROOT) : need.describe();
  }

  private static ArrayNode parameters(String path, JsonNode named) {
    ArrayNode parameters = Json.object().arrayNode();
    PARAMETER
        .matcher(path)
        .results()
        .forEach(
            found ->
                parameters
                    .addObject()
                    .put("name", found.group(1))
                    .put("in", "path")
                    .put("required", true)
                    .putObject("schema")
                    .put("type", "string"));
    for (JsonNode parameter : named) {
      parameters.add(
          parameter.isTextual()
              ? Json.object().put("$ref", "#/components/parameters/" + parameter.asText())
              : parameter.deepCopy());
    }
    return parameters;
  }

  private static ObjectNode content(JsonNode schema) {
    ObjectNode body = Json.object();
    body.putObject("content").putObject("application/json").set("schema", expand(schema));
    return body;
  }

  private static JsonNode expand(JsonNode schema) {
    if (schema.isTextual()) {
      return Json.object().put("$ref", schema.asText());
    }
    if (!schema.has("page")) {
      return schema.deepCopy();
    }
    String field = schema.path("page").asText();
    ObjectNode page = Json.object().put("type", "object");
    page.putArray("required").add(field);
    ObjectNode properties = page.putObject("properties");
    properties.putObject(field).put("type", "array").set("items", expand(schema.path("of")));
    properties.putObject("nextCursor").put("type", "string");
    return page;
  }

  private static String meaning(String status) {
    return switch (status) {
      case "200" -> "Done.";
      case "201" -> "Created.";
      case "202" -> "Accepted; it goes on by itself.";
      default -> "Refused.";
    };
  }

  private static List<ObjectNode> parentsOfReferences(JsonNode tree) {
    return tree.findParents("$ref").stream().map(ObjectNode.class::cast).toList();
  }
}
