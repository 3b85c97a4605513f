package dev.baton.benchmark.lambda;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A function as the template declares it.
 *
 * @param zip absent for a handler that needs no library
 * @param guests classes of this process to put beside the zip's
 */
public record FunctionSpec(
    String name,
    String handler,
    @Nullable Path zip,
    int megabytes,
    Map<String, String> variables,
    List<Class<?>> guests) {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");

  /**
   * Reads every function.
   *
   * @param given the values of resources, of parameters that are not to have their defaults, and
   *     "true" for each condition that holds
   */
  public static List<FunctionSpec> allIn(Path template, Map<String, String> given)
      throws IOException {
    JsonNode tree = new YAMLMapper().readTree(template.toFile());
    Map<String, String> values = new HashMap<>();
    tree.path("Parameters")
        .forEachEntry((name, it) -> values.put(name, it.path("Default").asText()));
    values.putAll(given);
    JsonNode globals = tree.at("/Globals/Function");
    return tree.path("Resources")
        .propertyStream()
        .filter(it -> it.getValue().path("Type").asText().equals("AWS::Serverless::Function"))
        .map(
            it -> {
              JsonNode own = it.getValue().path("Properties");
              Map<String, String> variables = new HashMap<>();
              for (JsonNode level : List.of(globals, own)) {
                level
                    .at("/Environment/Variables")
                    .forEachEntry((name, value) -> variables.put(name, evaluate(value, values)));
              }
              return new FunctionSpec(
                  it.getKey(),
                  own.path("Handler").asText(),
                  template.resolveSibling(own.path("CodeUri").asText()),
                  own.path("MemorySize").asInt(globals.path("MemorySize").asInt()),
                  variables,
                  List.of());
            })
        .toList();
  }

  /** The same function with more variables, such as the addresses of stand-ins. */
  public FunctionSpec with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(variables);
    all.putAll(more);
    return new FunctionSpec(name, handler, zip, megabytes, all, guests);
  }

  /** The same function with another size of memory. */
  public FunctionSpec in(int memory) {
    return new FunctionSpec(name, handler, zip, memory, variables, guests);
  }

  /** The same zip, entered through a class of this process. */
  public FunctionSpec enteredBy(Class<?> guest) {
    return new FunctionSpec(name, guest.getName(), zip, megabytes, variables, List.of(guest));
  }

  /** The parser drops tags: an If is a list, a Ref a name, and a Sub a text with names in it. */
  private static String evaluate(JsonNode value, Map<String, String> values) {
    if (value.isArray()) {
      return evaluate(
          value.path("true".equals(values.get(value.path(0).asText())) ? 1 : 2), values);
    }
    return values.getOrDefault(
        value.asText(),
        REFERENCE
            .matcher(value.asText())
            .replaceAll(it -> Matcher.quoteReplacement(values.getOrDefault(it.group(1), ""))));
  }
}
