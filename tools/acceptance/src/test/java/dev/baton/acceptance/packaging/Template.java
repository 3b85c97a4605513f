package dev.baton.acceptance.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.baton.acceptance.support.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code template.yaml} as a tree. A tagged value such as {@code !Ref Table} reads as its text, and
 * an {@code !If} as a list of its condition and its two values.
 */
final class Template {
  private static final JsonNode TREE = read();

  private Template() {}

  /** The properties of a resource, which must exist. */
  static JsonNode resource(String name) {
    return TREE.required("Resources").required(name).required("Properties");
  }

  /** A top-level section, such as the parameters. */
  static JsonNode section(String name) {
    return TREE.required(name);
  }

  static List<String> functions() {
    return ofType("AWS::Serverless::Function");
  }

  /** The names of the resources of one type. */
  static List<String> ofType(String type) {
    return TREE.required("Resources")
        .propertyStream()
        .filter(entry -> entry.getValue().path("Type").asText().equals(type))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The package below {@code dev.baton} that holds a function's handler. */
  static String module(String function) {
    return setting(function, "Handler").asText().split("\\.")[2];
  }

  /** A function's own setting, or else the global one. */
  static JsonNode setting(String function, String name) {
    JsonNode own = resource(function).get(name);
    return own != null ? own : TREE.requiredAt("/Globals/Function/" + name);
  }

  /**
   * A function's environment: each variable's text, or the name of what it refers to. A conditional
   * one is empty.
   */
  static Map<String, String> environment(String function) {
    var variables = new HashMap<String, String>();
    for (JsonNode level : List.of(TREE.at("/Globals/Function"), resource(function))) {
      level
          .at("/Environment/Variables")
          .forEachEntry((name, value) -> variables.put(name, value.asText()));
    }
    return variables;
  }

  /** What a function's role allows, each as "action on resource". */
  static List<String> grants(String function) {
    return role(function).stream().map(Grant::toString).toList();
  }

  /** What a function's role allows, with the runner on and the stack's own table. */
  static List<Grant> role(String function) {
    JsonNode role = resource(resource(function).required("Role").asText().replace(".Arn", ""));
    var grants = new ArrayList<Grant>();
    for (JsonNode statements : role.required("Policies").findValues("Statement")) {
      for (JsonNode statement : statements) {
        assertThat(statement.required("Effect").asText()).isEqualTo("Allow");
        JsonNode named = statement.required("Resource");
        if (named.path(0).asText().equals("IsRestored")) {
          named = named.required(2);
        }
        for (JsonNode resource : named.isArray() ? named : List.of(named)) {
          for (JsonNode action : statement.required("Action")) {
            grants.add(new Grant(action.asText(), resource.asText()));
          }
        }
      }
    }
    return grants;
  }

  private static JsonNode read() {
    try {
      return new YAMLMapper().readTree(Project.root().resolve("template.yaml").toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
