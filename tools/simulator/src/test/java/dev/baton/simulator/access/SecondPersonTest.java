package dev.baton.simulator.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.access.AdminToken;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import dev.baton.simulator.deploy.Ask;
import dev.baton.simulator.deploy.DeployWorld;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SecondPersonTest {
  private boolean claimsFail;
  private final World world = new World(1, List.of("deploy"), this::failing);
  private final DeployWorld deploys = new DeployWorld(world, transport -> transport);
  private final Holder admin = Holder.admin(world);
  private final Holder ann = admin.mint("ann", "shop:admin");
  private final Holder bob = admin.mint("bob", "shop:approve");
  private final Holder ci = admin.mint("ci", "shop:deploy", "shop:approve");

  @BeforeEach
  void push() {
    for (String tag : List.of("a", "b", "c")) {
      deploys.push("shop:" + tag, true, Duration.ofSeconds(1));
    }
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void neitherTheRequesterNorWhatDescendsFromItNorItsNamesakeMayApprove() {
    Holder deputy = ann.mint("deputy", "shop:admin");
    String id = waiting(deploy(ann, ask("a").with("requireSecondPerson", true)));
    Holder puppet = deputy.mint("puppet", "shop:approve");

    assertThat(deploys.follow(id).at("/waiting/reason").asText())
        .contains("Someone other than ann must approve");
    for (Holder holder : List.of(ann, deputy, puppet)) {
      assertThat(signal(holder, id, "approve").code()).isEqualTo("own_request");
    }
    admin.call("DELETE", "/v1/tokens/ann", "");
    assertThat(signal(admin.mint("ann", "shop:admin"), id, "approve").code())
        .isEqualTo("own_request");
    assertThat(state(signal(bob, id, "approve"))).isEqualTo("succeeded");
  }

  @Test
  void aPlainApprovalMayStillBeOnesOwn() {
    String id = waiting(deploy(ci, ask("a").with("requireApproval", true)));

    assertThat(state(signal(ci, id, "approve"))).isEqualTo("succeeded");
  }

  @Test
  void aPolicyHoldsADeployThatLeavesTheFlagOutOrDeniesIt() {
    policy(true);
    Ask ask = ask("a").with("requireSecondPerson", false).with("requireApproval", false);

    JsonNode plan = ci.call("POST", "/v1/deploys/plan", ask.body().toString()).body();
    String id = waiting(deploy(ci, ask.with("adopt", true)));

    assertThat(plan.at("/plan/handling/secondPerson").asBoolean()).isTrue();
    assertThat(signal(ci, id, "approve").code()).isEqualTo("own_request");
    assertThat(state(signal(admin, id, "approve"))).isEqualTo("succeeded");
  }

  @Test
  void nothingButAnothersApprovalLetsItGoOn() {
    policy(true);
    String body = ask("a").body().toString();
    String id = waiting(ann.call("POST", "/v1/deploys", body, "k"));

    waiting(signal(ann, id, "retry"));
    String word = "{'effect': 'approve', 'as': 'applied', 'reason': 'trust me'}";
    assertThat(ann.call("POST", "/v1/operations/" + id + "/resolve", word).code())
        .isEqualTo("unknown_effect");
    assertThat(ann.call("POST", "/v1/runs/x/confirmation", "{'operation': '" + id + "'}").code())
        .isEqualTo("invalid_field");
    assertThat(waiting(ci.call("POST", "/v1/deploys", body, "k"))).isEqualTo(id);
    policy(false);
    assertThat(waiting(ann.call("POST", "/v1/deploys", body, "k"))).isEqualTo(id);
    assertThat(signal(ann, id, "approve").code()).isEqualTo("own_request");

    world.runToRest();
    assertThat(deploys.follow(id).path("state").asText()).isEqualTo("aborted");
    assertThat(deploys.record().release()).isNull();
  }

  @Test
  void aPolicyBindsADeployThatWasWaitingAlready() {
    String id = waiting(deploy(ci, ask("a").with("requireApproval", true)));
    policy(true);

    assertThat(signal(ci, id, "approve").code()).isEqualTo("own_request");
    assertThat(state(signal(bob, id, "abort"))).isEqualTo("aborted");
  }

  @Test
  void anOrderThatWasStoredBeforeThePolicyAndNeverStartedIsHeldToo() {
    String body = ask("a").body().toString();
    world.expectError("POST /v1/deploys");
    claimsFail = true;
    assertThat(ci.call("POST", "/v1/deploys", body, "k").status()).isEqualTo(503);
    claimsFail = false;
    policy(true);

    assertThat(ci.call("POST", "/v1/deploys", body, "k").message()).contains("has just changed");
    waiting(ci.call("POST", "/v1/deploys", body, "k"));
  }

  @Test
  void oneStepBackNeedsNobodyAndAnOlderReleaseNeedsASecondPerson() {
    for (String tag : List.of("a", "b", "c")) {
      assertThat(state(deploy(ci, ask(tag)))).isEqualTo("succeeded");
    }
    policy(true);

    assertThat(state(ci.call("POST", "/v1/apps/shop/rollbacks", ""))).isEqualTo("succeeded");
    String id = waiting(ci.call("POST", "/v1/apps/shop/rollbacks", "{'to': 1}"));
    assertThat(signal(ci, id, "approve").code()).isEqualTo("own_request");
    assertThat(admin.call("POST", "/v1/apps/shop/rollbacks", "{'to': 1}").code())
        .isEqualTo("no_second_person");
    assertThat(state(signal(bob, id, "approve"))).isEqualTo("succeeded");
  }

  @Test
  void adminIsToldAtOnceThatNobodyCouldApprove() {
    Ask ask = ask("a").with("requireSecondPerson", true);

    assertThat(deploy(admin, ask).code()).isEqualTo("no_second_person");
    AdminToken table = new AdminToken(world.platform());
    table.issue();
    Holder another = new Holder(world, table.issueAnother().bearer().text());
    assertThat(deploy(another, ask).code()).isEqualTo("no_second_person");
    assertThat(admin.call("POST", "/v1/deploys/plan", ask.body().toString()).code())
        .isEqualTo("no_second_person");
    world.runToRest();
    assertThat(deploys.calls()).isEmpty();
  }

  @Test
  void anApproverMayAbortOnlyWhatWaitsForApproval() {
    Api.Reply running = deploy(ci, ask("a"));

    assertThat(signal(bob, running.id(), "abort").code()).isEqualTo("forbidden");
    assertThat(state(running)).isEqualTo("succeeded");
  }

  private static Ask ask(String tag) {
    return Ask.of("shop:" + tag, 1);
  }

  private static Api.Reply deploy(Holder holder, Ask ask) {
    return holder.call("POST", "/v1/deploys", ask.body().toString());
  }

  private static Api.Reply signal(Holder holder, String id, String word) {
    return holder.call("POST", "/v1/operations/" + id + "/" + word, "");
  }

  private void policy(boolean required) {
    String body = "{'requireSecondPerson': " + required + "}";
    assertThat(admin.call("PUT", "/v1/apps/shop/policy", body).status()).isEqualTo(200);
  }

  private String state(Api.Reply accepted) {
    assertThat(accepted.status()).as("%s", accepted).isEqualTo(202);
    return deploys.follow(accepted.id()).path("state").asText();
  }

  private String waiting(Api.Reply accepted) {
    assertThat(state(accepted)).isEqualTo("waiting");
    assertThat(deploys.follow(accepted.id()).path("step").asText()).isEqualTo("approve");
    return accepted.id();
  }

  private Store failing(Store real) {
    return (Store)
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              if (claimsFail
                  && method.getName().equals("put")
                  && arguments[0] instanceof Item item
                  && item.key().partition().startsWith("claim")) {
                throw new StoreException("no answer");
              }
              return method.invoke(real, arguments);
            });
  }
}
