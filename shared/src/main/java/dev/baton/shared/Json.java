package dev.baton.shared;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;

/** The one JSON dialect of stored items, messages and replies: absent parts are left out. */
public final class Json {
  /** The deepest nesting that Baton reads. */
  public static final int MAX_DEPTH = 64;

  /** Made on first use: that takes as long as the start of a JVM, and some commands need none. */
  private static final class Binding {
    static final ObjectMapper MAPPER =
        JsonMapper.builder(factory())
            .addModule(new JavaTimeModule())
            .defaultPropertyInclusion(
                JsonInclude.Value.construct(
                    JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .build();
  }

  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** Parses text from outside, which may be anything. */
  public static JsonNode parse(String text) throws JsonProcessingException {
    return Binding.MAPPER.readTree(text);
  }

  /** The tokens of a text, under the same limits, for a reader that cannot wait for a mapper. */
  public static JsonParser tokens(String text) throws IOException {
    return factory().createParser(text);
  }

  /** Reads text that Baton wrote itself. */
  public static <T> T read(String text, Class<T> type) {
    try {
      return Binding.MAPPER.readValue(text, type);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("not a valid " + type.getSimpleName(), e);
    }
  }

  public static <T> T read(JsonNode tree, Class<T> type) {
    return Binding.MAPPER.convertValue(tree, type);
  }

  public static JsonNode tree(Object value) {
    return Binding.MAPPER.valueToTree(value);
  }

  public static String write(Object value) {
    try {
      return Binding.MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("cannot write a " + value.getClass().getSimpleName(), e);
    }
  }

  /** Writes a tree with its keys sorted, so that equal documents give equal text. */
  public static String canonical(JsonNode tree) {
    try {
      return Binding.MAPPER
          .writer()
          .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
          .writeValueAsString(tree);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("cannot write a JSON tree", e);
    }
  }

  private static JsonFactory factory() {
    return JsonFactory.builder()
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(MAX_DEPTH)
                .maxNameLength(Integer.MAX_VALUE)
                .build())
        // With the same limits both ways, whatever can be stored can be read back.
        .streamWriteConstraints(StreamWriteConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
        .build();
  }
}
