package dev.baton.shared.access;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import java.util.stream.Stream;

/** One verb on one app, or on {@link #EVERY_APP}. It is written {@code APP:VERB}. */
public record Scope(String app, Verb verb) {
  public static final String EVERY_APP = "*";
  public static final Scope EVERYTHING = new Scope(EVERY_APP, Verb.ADMIN);

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Scope parse(String text) {
    String[] parts = text.split(":", -1);
    if (parts.length != 2) {
      throw invalid(text, "write APP:VERB, such as shop:deploy or *:read");
    }
    if (!parts[0].equals(EVERY_APP) && !Names.LABEL.matcher(parts[0]).matches()) {
      throw invalid(text, "its app is * or " + Names.LABEL_RULE);
    }
    String verbs = Stream.of(Verb.values()).map(Verb::word).collect(joining(", "));
    return Stream.of(Verb.values())
        .filter(verb -> verb.word().equals(parts[1]))
        .findFirst()
        .map(verb -> new Scope(parts[0], verb))
        .orElseThrow(() -> invalid(text, "its verb is one of " + verbs));
  }

  /** Whether this allows all that the other does. */
  public boolean covers(Scope other) {
    return (app.equals(EVERY_APP) || app.equals(other.app)) && verb.implies(other.verb);
  }

  @JsonValue
  @Override
  public String toString() {
    return app + ":" + verb.word();
  }

  private static Refusal invalid(String text, String rule) {
    return Refusal.invalid("invalid_scope", Names.quote(text) + " is not a scope: " + rule);
  }
}
