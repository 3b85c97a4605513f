package dev.baton.api.audit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Admission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How the audit tells of a route. Of a request and its reply it takes only what is named here, and
 * the {@code reason}.
 *
 * @param subject with {@code {name}} for a parameter of the path or a field of the body
 * @param asked fields of the body, or of a GET's query; {@code app} names the app, if the path does
 *     not
 * @param replied fields of the reply; a dot leads into an object
 */
public record Rule(
    Way way, String action, String subject, List<String> asked, List<String> replied) {
  private static final Pattern PLACE = Pattern.compile("\\{(\\w+)}");
  private static final int MAX_TEXT = 500;

  /** Where the entry comes from. */
  public enum Way {
    /** It is written before the request's first write. */
    AHEAD,
    /** It is written before the reply hands something out. */
    HAND_OUT,
    /** The route only starts or signals operations, and the engine tells of both. */
    ENGINE,
    /** There is none, since the route changes nothing or is part of an act that has one. */
    NONE
  }

  static final Rule ENGINE = new Rule(Way.ENGINE, "", "", List.of(), List.of());
  static final Rule NONE = new Rule(Way.NONE, "", "", List.of(), List.of());

  static Rule change(String action, String subject, String... asked) {
    return new Rule(Way.AHEAD, action, subject, List.of(asked), List.of());
  }

  static Rule handOut(String action, String subject, String... asked) {
    return new Rule(Way.HAND_OUT, action, subject, List.of(asked), List.of());
  }

  Rule replying(String... fields) {
    return new Rule(way, action, subject, asked, List.of(fields));
  }

  Act act(Route route, Request request) {
    // Only what the route itself reads, or a caller could dictate its own entry.
    JsonNode body = route.method().equals("GET") ? Json.tree(request.query()) : body(request);
    Map<String, String> details = new TreeMap<>();
    for (String name : asked) {
      text(body.path(name)).ifPresent(value -> details.put(name, value));
    }
    String named =
        PLACE
            .matcher(subject)
            .replaceAll(
                place ->
                    Matcher.quoteReplacement(
                        Optional.ofNullable(request.path().get(place.group(1)))
                            .or(() -> text(body.path(place.group(1))))
                            .orElse("")));
    Optional<String> given = Optional.ofNullable(details.remove("app"));
    return Act.of(request.caller(), action, line(named))
        .in(app(route, request).map(Rule::line).or(() -> given).orElse(null))
        .because(way == Way.AHEAD ? text(body.path("reason")).orElse(null) : null)
        .with(details);
  }

  Map<String, String> details(Response response) {
    Map<String, String> details = new TreeMap<>();
    for (String name : replied) {
      text(Json.tree(response.body()).at("/" + name.replace('.', '/')))
          .ifPresent(value -> details.put(name.substring(name.lastIndexOf('.') + 1), value));
    }
    return details;
  }

  static boolean isDryRun(Request request) {
    return body(request).path("dryRun").asBoolean();
  }

  private static Optional<String> app(Route route, Request request) {
    if (route.need() instanceof Need.Owner owner) {
      // What is owned by every app belongs to the control plane, and is not for every reader.
      return owner.owner().apply(request).filter(it -> !it.equals(Admission.EVERY_APP));
    }
    return route.path().startsWith("/v1/apps/" + Admission.EVERY_APP)
        ? Optional.of(Admission.EVERY_APP)
        : Optional.ofNullable(request.path().get("app"));
  }

  /** Whether the body is valid is for the route to say. */
  private static JsonNode body(Request request) {
    try {
      return request.anyFields().json();
    } catch (Refusal notAnObject) {
      return Json.object();
    }
  }

  private static Optional<String> text(JsonNode value) {
    String text =
        value.isArray()
            ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "))
            : value.asText("");
    return Optional.of(line(text)).filter(it -> !it.isEmpty());
  }

  private static String line(String text) {
    return Names.oneLine(text.strip(), MAX_TEXT);
  }
}
