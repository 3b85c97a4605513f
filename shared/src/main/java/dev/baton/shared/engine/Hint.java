package dev.baton.shared.engine;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Unreadable;
import org.jspecify.annotations.Nullable;

/** A queue message. It only says where to look, so repeating or losing one does no harm. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Hint.StepDue.class, name = "step"),
  @JsonSubTypes.Type(value = Hint.RecordDue.class, name = "record"),
  @JsonSubTypes.Type(value = Hint.Look.class, name = "look")
})
public sealed interface Hint {
  int FORMAT = 1;
  int MAX_LENGTH = 2048;

  /** An operation may have a step to run. */
  record StepDue(String resource, String operation, long sequence) implements Hint {
    public StepDue {
      Hint.requireName(resource);
      Hint.requireName(operation);
    }
  }

  /** A record may have expired, or have leftovers. */
  record RecordDue(String partition, String name) implements Hint {
    /** To the terraform queue: any run may have states to expire. No run's name sorts lower. */
    public static final RecordDue OLD_STATES = new RecordDue("run-state", "!");

    public RecordDue {
      Hint.requireName(partition);
      Hint.requireName(name);
    }
  }

  /** Someone wants to know what the provider shows for an operation or a resource. */
  record Look(String subject) implements Hint {
    public Look {
      Hint.requireName(subject);
    }
  }

  default String encode() {
    return ((ObjectNode) Json.tree(this)).put("format", FORMAT).toString();
  }

  /** Reads a message's body, or throws {@link Unreadable} without quoting it. */
  static Hint decode(@Nullable String body) {
    if (body == null || body.length() > MAX_LENGTH) {
      throw new Unreadable("its body is missing or longer than " + MAX_LENGTH + " characters");
    }
    try {
      JsonNode tree = Json.parse(body);
      if (tree.path("format").asInt() != FORMAT) {
        throw new Unreadable("its body is not a Baton hint of format " + FORMAT);
      }
      return Json.read(tree, Hint.class);
    } catch (JsonProcessingException e) {
      throw new Unreadable("its body is not JSON");
    } catch (IllegalArgumentException e) {
      throw new Unreadable("its body has an unknown type, or a field that is missing or malformed");
    }
  }

  private static void requireName(@Nullable String name) {
    if (name == null || !name.matches("[\\x21-\\x7e]{1,300}")) {
      throw new IllegalArgumentException("not a name");
    }
  }
}
