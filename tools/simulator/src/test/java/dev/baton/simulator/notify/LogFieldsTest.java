package dev.baton.simulator.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.notify.Crew;
import dev.baton.notify.NotifyHandler;
import dev.baton.notify.send.Sender;
import dev.baton.shared.Json;
import dev.baton.shared.JsonLog;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.lambda.Invocation;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.capacity.CapacityWorld;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What is logged outside a step can be found by its operation or its request too. */
class LogFieldsTest extends Stage {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Log log =
      new JsonLog(new PrintStream(out, true, UTF_8), world.scheduler(), "Baton");

  @Test
  void anOperationWhoseMessagesCannotBeSentIsFoundByItsId() {
    world.copyLogTo(log);
    world.faults().always(call -> call.port() == Call.Port.QUEUE, Fault.Simple.FAIL);

    String id = whole.capacity().request(CapacityWorld.ask("train")).id();
    minutes(3);

    assertThat(lines())
        .filteredOn(line -> line.path("operation").asText().equals(id))
        .map(line -> line.path("message").asText())
        .contains("waking")
        .anyMatch(message -> message.contains("is left to the sweeper"));
  }

  @Test
  void aCourierInAThreadOfItsOwnLogsTheRequest() {
    ask("POST /v1/webhooks/" + hook("one.example") + "/tests");
    Platform platform =
        new Platform(world.store(), Map.of(), world.scheduler(), world.random(), log);
    Sender failing =
        (target, headers, body) -> {
          throw new IllegalStateException();
        };
    Invocation invocation = new Invocation(world.scheduler());

    new NotifyHandler(platform, world.secrets(), failing, Crew.THREADS)
        .handleRequest(Map.of(), invocation);

    assertThat(lines())
        .anyMatch(line -> line.path("message").asText().startsWith("serving"))
        .allMatch(line -> line.has("requestId"));
  }

  private List<JsonNode> lines() {
    return out.toString(UTF_8).lines().map(line -> Json.read(line, JsonNode.class)).toList();
  }
}
