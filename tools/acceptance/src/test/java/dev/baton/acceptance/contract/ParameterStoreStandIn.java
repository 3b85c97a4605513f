package dev.baton.acceptance.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.baton.acceptance.support.ScriptedServer;
import dev.baton.shared.Json;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A stand-in for SSM's reads and writes of secure strings. It is not the real service. */
public final class ParameterStoreStandIn implements HttpHandler {
  public final Map<String, String> parameters = new ConcurrentHashMap<>();
  final AtomicInteger reads = new AtomicInteger();
  volatile boolean denied;

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    JsonNode request = Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    String action = exchange.getRequestHeaders().getFirst("X-Amz-Target");
    if (denied) {
      refuse(exchange, "AccessDeniedException");
    } else if (action.equals("AmazonSSM.GetParameter")) {
      get(exchange, request);
    } else if (action.equals("AmazonSSM.PutParameter")) {
      put(exchange, request);
    } else if (action.equals("AmazonSSM.GetParametersByPath")) {
      list(exchange, request);
    } else if (action.equals("AmazonSSM.DeleteParameter")) {
      delete(exchange, request);
    } else {
      refuse(exchange, "UnknownOperationException");
    }
  }

  private void get(HttpExchange exchange, JsonNode request) throws IOException {
    reads.incrementAndGet();
    String value = parameters.get(request.path("Name").asText());
    if (value == null) {
      refuse(exchange, "ParameterNotFound");
      return;
    }
    ObjectNode reply = Json.object();
    reply
        .putObject("Parameter")
        .put("Type", "SecureString")
        .put("Value", request.path("WithDecryption").asBoolean() ? value : "ciphertext");
    ScriptedServer.reply(exchange, 200, reply.toString());
  }

  private void put(HttpExchange exchange, JsonNode request) throws IOException {
    String name = request.path("Name").asText();
    String value = request.path("Value").asText();
    if (!request.path("Type").asText().equals("SecureString") || value.matches(".*\\{\\{.*}}.*")) {
      refuse(exchange, "ValidationException");
    } else if (parameters.containsKey(name) && !request.path("Overwrite").asBoolean()) {
      refuse(exchange, "ParameterAlreadyExists");
    } else {
      parameters.put(name, value);
      ScriptedServer.reply(exchange, 200, "{}");
    }
  }

  /** As SSM may, it answers in no order, ten at a time, and with an empty page first. */
  private void list(HttpExchange exchange, JsonNode request) throws IOException {
    String path = request.path("Path").asText() + "/";
    List<String> names =
        parameters.keySet().stream()
            .filter(name -> name.startsWith(path))
            .filter(
                name ->
                    request.path("Recursive").asBoolean() || name.indexOf('/', path.length()) < 0)
            .sorted(Comparator.reverseOrder())
            .toList();
    int from = request.path("NextToken").asInt(0);
    int to = request.has("NextToken") ? Math.min(from + 10, names.size()) : 0;
    ObjectNode reply = Json.object();
    ArrayNode page = reply.putArray("Parameters");
    names
        .subList(from, to)
        .forEach(n -> page.addObject().put("Name", n).put("Value", "ciphertext"));
    if (to < names.size()) {
      reply.put("NextToken", Integer.toString(to));
    }
    ScriptedServer.reply(exchange, 200, reply.toString());
  }

  private void delete(HttpExchange exchange, JsonNode request) throws IOException {
    if (parameters.remove(request.path("Name").asText()) == null) {
      refuse(exchange, "ParameterNotFound");
    } else {
      ScriptedServer.reply(exchange, 200, "{}");
    }
  }

  private static void refuse(HttpExchange exchange, String type) throws IOException {
    ScriptedServer.reply(exchange, 400, Json.object().put("__type", type).toString());
  }
}
