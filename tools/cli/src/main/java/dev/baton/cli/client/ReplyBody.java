package dev.baton.cli.client;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import java.io.IOException;

/** Builds the tree that {@link Json#parse} would, without the mapper that is slow to start. */
final class ReplyBody {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private ReplyBody() {}

  /** The missing node if the text is not one JSON document within the limits. */
  static JsonNode parse(String text) {
    try (JsonParser tokens = Json.tokens(text)) {
      JsonNode tree = tokens.nextToken() == null ? NODES.missingNode() : value(tokens);
      return tokens.nextToken() == null ? tree : NODES.missingNode();
    } catch (IOException notJson) {
      return NODES.missingNode();
    }
  }

  private static JsonNode value(JsonParser tokens) throws IOException {
    return switch (tokens.currentToken()) {
      case START_OBJECT -> object(tokens);
      case START_ARRAY -> array(tokens);
      case VALUE_STRING -> NODES.textNode(tokens.getText());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(tokens.getBooleanValue());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(tokens);
      default -> NODES.nullNode();
    };
  }

  private static JsonNode object(JsonParser tokens) throws IOException {
    ObjectNode object = NODES.objectNode();
    for (String name = tokens.nextFieldName(); name != null; name = tokens.nextFieldName()) {
      tokens.nextToken();
      object.set(name, value(tokens));
    }
    return object;
  }

  private static JsonNode array(JsonParser tokens) throws IOException {
    ArrayNode array = NODES.arrayNode();
    while (tokens.nextToken() != JsonToken.END_ARRAY) {
      array.add(value(tokens));
    }
    return array;
  }

  private static JsonNode number(JsonParser tokens) throws IOException {
    return switch (tokens.getNumberType()) {
      case INT -> NODES.numberNode(tokens.getIntValue());
      case LONG -> NODES.numberNode(tokens.getLongValue());
      case BIG_INTEGER -> NODES.numberNode(tokens.getBigIntegerValue());
      default -> NODES.numberNode(tokens.getDoubleValue());
    };
  }
}
