package dev.baton.capacity.contract;

import dev.baton.capacity.contract.model.Ask;
import dev.baton.capacity.contract.model.Choice;
import dev.baton.capacity.contract.model.Place;
import dev.baton.capacity.contract.model.RequestName;
import dev.baton.capacity.contract.model.Terms;
import dev.baton.shared.Durations;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the bodies of the routes. */
final class Forms {
  private static final int MAX_VMS = 1000;
  private static final int MAX_DESCRIPTION = 1000;
  private static final Duration SHORTEST_RUN = Duration.ofMinutes(10);
  private static final Duration LONGEST_RUN = Duration.ofDays(7);
  private static final Duration USUAL_WAIT = Duration.ofHours(24);
  private static final Duration LONGEST_WAIT = Duration.ofDays(90);

  private Forms() {}

  static Fields request(Request request) {
    return request.fields(
        "name",
        "app",
        "project",
        "zone",
        "mig",
        "vms",
        "runFor",
        "giveUpAfter",
        "description",
        "earlierVms",
        "dryRun");
  }

  static String name(Fields fields) {
    return RequestName.valid(fields.requiredText("name"));
  }

  static Ask ask(Fields fields, Optional<String> storedZone) {
    Place place =
        Place.parse(
            fields.text("project"), fields.text("zone"), fields.requiredText("mig"), storedZone);
    int vms =
        fields
            .integer("vms")
            .filter(it -> it >= 1 && it <= MAX_VMS)
            .orElseThrow(() -> Fields.mustBe("vms", "from 1 to " + MAX_VMS));
    Duration runFor =
        fields
            .duration("runFor")
            .filter(it -> within(it, SHORTEST_RUN, LONGEST_RUN) && it.toNanosPart() == 0)
            .orElseThrow(
                () ->
                    Fields.mustBe(
                        "runFor (--run-for)", "from 10 minutes to 7 days, in whole seconds"));
    Duration giveUpAfter = fields.duration("giveUpAfter").orElse(USUAL_WAIT);
    if (!within(giveUpAfter, Duration.ofMillis(1), LONGEST_WAIT)) {
      throw Fields.mustBe("giveUpAfter (--give-up-after)", "more than 0 and at most 90 days");
    }
    Optional<String> description = fields.text("description").filter(it -> !it.isEmpty());
    if (description.filter(it -> it.length() > MAX_DESCRIPTION).isPresent()) {
      throw Fields.mustBe("description", "at most " + MAX_DESCRIPTION + " characters");
    }
    return new Ask(
        name(fields),
        RequestName.spelling(fields.requiredText("name")),
        new Terms(place, vms, runFor),
        giveUpAfter,
        description.orElse(null),
        choice(fields, "earlierVms").orElse(null),
        null);
  }

  static Optional<Choice> choice(Fields fields, String field) {
    return fields
        .text(field)
        .map(
            text ->
                Stream.of(Choice.values())
                    .filter(choice -> choice.json().equals(text))
                    .findFirst()
                    .orElseThrow(() -> Fields.mustBe(field, "delete or keep")));
  }

  private static boolean within(Duration value, Duration least, Duration most) {
    return Durations.clamp(value, least, most).equals(value);
  }
}
