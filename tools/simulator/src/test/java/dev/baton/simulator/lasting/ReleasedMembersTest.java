package dev.baton.simulator.lasting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.agent.port.Shell;
import dev.baton.bundle.contract.BundleContract;
import dev.baton.bundle.contract.inventory.Estates;
import dev.baton.bundle.contract.model.Address;
import dev.baton.capacity.contract.CapacityContract;
import dev.baton.move.contract.MoveContract;
import dev.baton.shared.Json;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.Retention;
import dev.baton.shared.box.Registrar;
import dev.baton.shared.box.Roster;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.engine.Signals;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.http.Contract;
import dev.baton.shared.secrets.AppSecrets;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Outbox;
import dev.baton.shared.state.Run;
import dev.baton.shared.state.Signal;
import dev.baton.shared.table.Table;
import dev.baton.simulator.MemoryStore;
import dev.baton.simulator.Scheduler;
import dev.baton.simulator.box.Fleet;
import dev.baton.simulator.capacity.CapacityWorld;
import dev.baton.simulator.whole.WholeWorld;
import dev.baton.terraform.reap.DueRecords;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Public members of an earlier release, which must work although Baton no longer calls them. */
class ReleasedMembersTest {
  private final Platform idle = over(new MemoryStore());

  @Test
  void signalsTakeAPersonsWords() {
    OperationKind kind = new OperationKind("wait", "idle", false);
    Order order = new Order(kind, "shop", "wait/shop", "ada", "k", "f", Json.object(), List.of());
    String id = new Starter(idle).start(order, () -> {}).id();
    Signals signals = new Signals(idle);

    signals.retry(id, "ada");
    assertThatThrownBy(() -> signals.approve(id, "ada")).hasMessageContaining("not waiting");
    assertThatThrownBy(() -> signals.resolve(id, "create", true, "seen", "ada"))
        .hasMessageContaining("no uncertain effect");
    signals.abort(id, "ada");
    Run run = new Operations(idle).get(id).run().orElseThrow();
    assertThat(run.signal(Signal.Type.ABORT)).isPresent();
    assertThat(run.work().task("none")).isEmpty();

    signals.end(run.pin(), "Over");
    assertThat(new Operations(idle).get(id).view().state()).isEqualTo(OperationView.State.ABORTED);
  }

  @Test
  void aContractDescribesOneAppAndAWholeBox() {
    try (WholeWorld whole = WholeWorld.seeded(1)) {
      Fleet fleet = whole.fleet();
      whole.moves().addBox("east", "ams", false);
      whole.bundles().addBox("edge");
      String instance =
          """
          {"name": "db", "command": ["/bin/db"], "snapshotEvery": "off"}\
          """;
      String bundle =
          """
          {"name": "base", "resources": [{"id": "a", "kind": "file", "path": "/etc/a", "content": "a"}]}\
          """;
      ObjectNode creation = Json.object().put("instance", instance).put("box", "east");
      fleet.finish(fleet.request("POST", "/v1/instances", creation));
      fleet.finish(
          fleet.request("POST", "/v1/boxes/edge/applies", Json.object().put("bundle", bundle)));
      whole.capacity().request(CapacityWorld.ask("train").put("app", "default"));
      whole.world().runFor(Duration.ofMinutes(1));

      Platform platform = over(whole.world().store());
      Roster roster = new Roster(platform, whole.world().secrets());
      AppSecrets secrets = new AppSecrets(whole.world().secrets());
      Registrar registrar = new Registrar(platform, roster, whole.world().secrets());
      Contract moves = new MoveContract(platform, roster, registrar, secrets, List.of());
      ObjectNode app = Json.object();
      moves.describe("default", app);
      new CapacityContract(platform).describe("default", app);
      ObjectNode boxes = Json.object();
      moves.describeBox("east", boxes);
      new BundleContract(platform, roster, secrets).describeBox("edge", boxes);

      assertThat(app.findValuesAsText("name")).containsExactly("db", "train");
      assertThat(boxes.at("/instances/0").asText()).isEqualTo("db");
      assertThat(boxes.at("/bundles/0/name").asText()).isEqualTo("base");
      assertThat(
              new Estates(new Table(platform))
                  .read("edge", List.of())
                  .entry(new Address("base", "a")))
          .isPresent();
    }
  }

  @Test
  void aFrozenAdmissionIsRefused() {
    Admission open = new Admission("shop", 0, null, List.of());
    Admission frozen = open.withFreeze(new Admission.Freeze("sale", "ada", Instant.EPOCH));

    Starter.requireOpen(open);
    assertThatThrownBy(() -> Starter.requireOpen(frozen))
        .hasMessage("shop was frozen by ada (sale): lift it with `baton unfreeze shop`");
  }

  @Test
  void helpersAndShorterConstructorsGiveWhatTheyGave() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Log.json(new PrintStream(out, true, UTF_8)).info("hello");

    assertThat(out.toString(UTF_8).strip()).isEqualTo("{\"level\":\"INFO\",\"message\":\"hello\"}");
    assertThat(Shell.word("a b")).isEqualTo("'a b'");
    assertThat(Json.write(new Outbox(1, List.of()))).isEqualTo("{\"last\":1,\"events\":[]}");
    assertThat(new DueRecords(idle, null).retention()).isEqualTo(Retention.DEFAULT);
  }

  private static Platform over(MemoryStore store) {
    return new Platform(
        store,
        Map.of("idle", (body, delay) -> {}),
        new Scheduler(),
        new Random(1),
        (level, text) -> {});
  }
}
