package dev.baton.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.client.Deadline;
import dev.baton.cli.output.ChangeText;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.PlanText;
import dev.baton.cli.output.Text;
import dev.baton.shared.Json;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;

/** The dry run of a deploy or a rollback: its plan, compared with a fresh look at Fly. */
final class Preview {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration PAUSE = Duration.ofMillis(100);

  private final Session session;
  private final Deadline deadline;

  Preview(Session session, Deadline deadline) {
    this.session = session;
    this.deadline = deadline;
  }

  /** The first plan checks the request and names the app; the second has the look to go by. */
  int show(Supplier<JsonNode> planner, Function<JsonNode, String> title) {
    lookAtFly(Text.of(planner.get(), "app"));
    JsonNode plan = planner.get();
    plan.path("warnings").forEach(it -> session.output().warn(it.asText()));
    Text text = new Text().line(title.apply(plan));
    if (ChangeText.isCompared(plan)) {
      ChangeText.describe(text, plan);
    } else {
      PlanText.describe(text, plan);
    }
    session.output().result(plan, text.heading("Nothing was changed.").toString());
    return Exit.DONE.code();
  }

  /** A plan is of use without the look, so its absence is only noted. */
  private void lookAtFly(String app) {
    String path = Call.appPath(app) + "/observation";
    Deadline patience = deadline.atMost(PATIENCE);
    try {
      long before = number(Call.post(path, Json.object(), "number"), patience);
      while (!patience.hasPassed()) {
        patience.sleep(PAUSE);
        if (number(Call.get(path, "number"), patience) > before) {
          return;
        }
      }
      session.output().note("No fresh look at Fly: the deploy function did not answer in time.");
    } catch (Failure failure) {
      session.output().note("No fresh look at Fly: " + failure.getMessage());
    }
  }

  private long number(Call call, Deadline patience) {
    return session.api().send(call, patience).path("number").asLong();
  }
}
