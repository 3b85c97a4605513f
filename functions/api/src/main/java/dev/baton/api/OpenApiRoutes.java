package dev.baton.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.baton.shared.Lists;
import dev.baton.shared.http.Contract;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * Serves the API's description. A kind's part is the {@code openapi.yaml} beside its contract.
 *
 * @param table asked late, since this route is in it
 */
record OpenApiRoutes(List<Contract> kinds, Supplier<List<Endpoint>> table) {
  private static final List<String> OWN_PARTS =
      List.of(
          "operations",
          "apps",
          "boxes",
          "agents",
          "access",
          "alerts",
          "console",
          "plane",
          "export");

  List<Route> routes() {
    return List.of(
        new Route("GET", "/v1/openapi.json", Need.ANY_TOKEN, unused -> Response.ok(document())));
  }

  private JsonNode document() {
    YAMLMapper yaml =
        YAMLMapper.builder().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION).build();
    List<JsonNode> parts =
        Lists.concat(
            OWN_PARTS.stream().map(name -> own(yaml, name)).toList(),
            kinds.stream().map(kind -> read(yaml, kind.getClass(), "openapi.yaml")).toList());
    return OpenApi.assemble((ObjectNode) own(yaml, "document"), parts, table.get());
  }

  private static JsonNode own(YAMLMapper yaml, String name) {
    return read(yaml, OpenApi.class, "openapi/" + name + ".yaml");
  }

  private static JsonNode read(YAMLMapper yaml, Class<?> beside, String name) {
    try (InputStream in = beside.getResourceAsStream(name)) {
      return yaml.readTree(requireNonNull(in, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
