package dev.baton.simulator.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.api.ApiHandler;
import dev.baton.shared.Hashes;
import dev.baton.shared.access.AdminToken;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokensTest {
  private static final String CI = "{'name': 'ci', 'scopes': ['shop:deploy'], 'ttl': '1h'}";

  private final List<String> storeCalls = new ArrayList<>();
  private boolean repliesAreLost;
  private final World world = new World(1, List.of(), this::watched);
  private final Holder admin = Holder.admin(world);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void aTokenIsKnownByOneReadAndItsSecretIsStoredAndShownNowhere() {
    Holder ci = admin.holderOf(create(admin, CI));
    storeCalls.clear();

    JsonNode self = ci.whoami().body();

    assertThat(storeCalls).containsExactly("get");
    assertThat(self.path("name").asText()).isEqualTo("ci");
    assertThat(self.path("scopes").toString()).isEqualTo("[\"shop:deploy\"]");
    assertThat(self.path("expiresAt").asText())
        .isEqualTo(world.platform().now().plusSeconds(3600).toString());
    String everything =
        world.store().items()
            + admin.call("GET", "/v1/tokens", "").toString()
            + admin.call("GET", "/v1/tokens/ci", "")
            + admin.call("GET", "/v1/audit", "");
    assertThat(everything).contains("shop:deploy").doesNotContain(ci.token().substring(9));
  }

  @Test
  void terraformCanSendATokenAsItsPassword() {
    byte[] pair = ("baton:" + admin.mint("ci", "lab:run").token()).getBytes(UTF_8);
    var basic = Map.of("authorization", "Basic " + Base64.getEncoder().encodeToString(pair));

    assertThat(world.api().call("GET", "/v1/whoami", basic, "").body().path("name").asText())
        .isEqualTo("ci");
  }

  @Test
  void anEmptyPasswordIsNoTokenThoughTheStackWasGivenTheHashOfAnUnsetVariable() {
    var api = new ApiHandler(world.platform(), Hashes.sha256(""), world.secrets(), world.blobs());
    String pair = Base64.getEncoder().encodeToString("baton:".getBytes(UTF_8));
    var event = Api.event("GET", "/v1/whoami", Map.of("authorization", "Basic " + pair), "");

    assertThat(api.handleRequest(event, new Invocation(world.scheduler())).getStatusCode())
        .isEqualTo(401);
  }

  @Test
  void aTokenEndsAtItsExpiryToTheMillisecond() {
    Holder ci = admin.holderOf(create(admin, CI));

    world.skip(Duration.ofHours(1).minusMillis(1));
    assertThat(ci.whoami().status()).isEqualTo(200);
    world.skip(Duration.ofMillis(1));

    assertThat(ci.whoami().status()).isEqualTo(401);
    assertThat(ci.whoami().message()).contains("the token ci expired at");
    assertThat(admin.call("GET", "/v1/tokens", "").body().at("/tokens/0/state").asText())
        .isEqualTo("expired");
  }

  @Test
  void aRevocationHoldsFromTheNextRequestAndNamesWhatLivesOn() {
    Holder lead = admin.mint("lead", "shop:admin");
    Holder grandchild = lead.mint("deputy", "shop:admin").mint("ci", "shop:deploy");

    Api.Reply revoked = admin.call("DELETE", "/v1/tokens/lead", "");

    assertThat(lead.whoami().message()).contains("the token lead was revoked");
    assertThat(revoked.body().path("made").toString()).isEqualTo("[\"ci\",\"deputy\"]");
    assertThat(grandchild.whoami().status()).isEqualTo(200);
    world.skip(Duration.ofSeconds(1));
    assertThat(admin.call("DELETE", "/v1/tokens/lead", "").body()).isEqualTo(revoked.body());
    assertThat(new Holder(world, "baton.lead." + "0".repeat(48)).whoami().message())
        .doesNotContain("revoked");
  }

  @Test
  void theSecondTokenOfANameIsAnotherActorAndDoesNotReviveTheFirst() {
    Holder first = admin.mint("ci", "shop:admin");
    assertThat(create(admin, CI).code()).isEqualTo("name_taken");
    admin.call("DELETE", "/v1/tokens/ci", "");
    Holder second = admin.mint("ci", "shop:admin");

    JsonNode frozen = second.call("PUT", "/v1/apps/shop/freeze", "{'reason': 'why'}").body();

    assertThat(frozen.at("/freeze/by").asText()).isEqualTo("ci#2");
    assertThat(
            admin.call("GET", "/v1/audit?action=freeze", "").body().at("/entries/0/actor").asText())
        .isEqualTo("ci#2");
    assertThat(first.whoami().status()).isEqualTo(401);
  }

  @Test
  void aCreateWhoseReplyIsLostIsRepeatedAndALateCopyBreaksNothing() {
    world.expectError("POST /v1/tokens");
    repliesAreLost = true;
    assertThat(admin.call("POST", "/v1/tokens", CI, "k").status()).isEqualTo(503);
    repliesAreLost = false;
    assertThat(admin.call("GET", "/v1/tokens/ci", "").status()).isEqualTo(200);
    world.skip(Duration.ofMinutes(1));

    Api.Reply repeat = admin.call("POST", "/v1/tokens", CI, "k");
    Holder ci = admin.holderOf(repeat);
    Api.Reply late = admin.call("POST", "/v1/tokens", CI, "k");

    assertThat(ci.whoami().body().path("actor").asText()).isEqualTo("ci");
    assertThat(late.body().path("expiresAt")).isEqualTo(repeat.body().path("expiresAt"));
    admin.call("DELETE", "/v1/tokens/ci", "");
    assertThat(List.of(ci, admin.holderOf(late))).allMatch(it -> it.whoami().status() == 401);
    assertThat(admin.call("POST", "/v1/tokens", CI, "k").code()).isEqualTo("key_reused");
  }

  @Test
  void aKeyOpensTheTokenOnlyForItsMakerAndTheSameRequestAndNotForLong() {
    Holder other = admin.mint("other", "*:admin");
    admin.holderOf(admin.call("POST", "/v1/tokens", CI, "k"));

    assertThat(other.call("POST", "/v1/tokens", CI, "k").code()).isEqualTo("name_taken");
    assertThat(admin.call("POST", "/v1/tokens", CI.replace("deploy", "read"), "k").code())
        .isEqualTo("key_reused");
    world.skip(Duration.ofMinutes(16));
    assertThat(admin.call("POST", "/v1/tokens", CI, "k").code()).isEqualTo("key_reused");
  }

  @Test
  void aTokenMakesNoneThatIsStrongerOrOutlivesIt() {
    Holder lead =
        admin.holderOf(
            create(
                admin, "{'name': 'lead', 'scopes': ['shop:admin', 'blog:deploy'], 'ttl': '30m'}"));
    List<Item> before = world.store().items();

    for (String scope : List.of("*:read", "blog:deploy", "news:read")) {
      assertThat(create(lead, "{'name': 'ci', 'scopes': ['shop:read', '" + scope + "']}").code())
          .isEqualTo("forbidden");
    }
    assertThat(create(lead, CI).message()).contains("cannot make one that outlives it");
    assertThat(world.store().items()).isEqualTo(before);
    assertThat(lead.mint("ci", "shop:deploy").whoami().body().path("expiresAt"))
        .isEqualTo(lead.whoami().body().get("expiresAt"));
  }

  @Test
  void anAppsAdminNeitherRevokesAWiderTokenNorTakesItsName() {
    Holder lead = admin.mint("lead", "shop:admin");
    admin.mint("ci", "shop:deploy", "blog:deploy");

    assertThat(lead.call("DELETE", "/v1/tokens/ci", "").code()).isEqualTo("forbidden");
    admin.call("DELETE", "/v1/tokens/ci", "");
    assertThat(create(lead, CI).code()).isEqualTo("name_taken");
  }

  @Test
  void aChainOfMakersHasAnEnd() {
    Holder last = admin;
    for (int link = 1; link <= 10; link++) {
      last = last.mint("link-" + link, "*:admin");
    }

    assertThat(create(last, CI).code()).isEqualTo("too_many");
  }

  @Test
  void aLostAdminTokenIsReplacedAndOthersLiveOn() {
    AdminToken table = new AdminToken(world.platform());
    assertThat(table.exists()).isFalse();
    Holder lost = new Holder(world, table.issue().bearer().text());
    Holder ci = lost.mint("ci", "shop:deploy");

    AdminToken.Issued next = table.issue();

    assertThat(next.replaced()).isTrue();
    assertThat(lost.whoami().status()).isEqualTo(401);
    assertThat(new Holder(world, next.bearer().text()).whoami().body().path("actor").asText())
        .isEqualTo("admin#2");
    assertThat(ci.whoami().status()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'name': 'admin', 'scopes': ['a:read'] | keeps for itself
          'name': 'admin-2', 'scopes': ['a:read'] | keeps for itself
          'name': 'reaper', 'scopes': ['a:read'] | keeps for itself
          'name': 'agent', 'scopes': ['a:read'] | keeps for itself
          'name': 'runner', 'scopes': ['a:read'] | keeps for itself
          'name': 'flyctl', 'scopes': ['a:read'] | keeps for itself
          'name': 'Admin', 'scopes': ['a:read'] | cannot name a token
          'name': 'ci#2', 'scopes': ['a:read'] | cannot name a token
          'name': '', 'scopes': ['a:read'] | cannot name a token
          'scopes': ['a:read'] | name must be given
          'name': 'ci', 'scopes': [] | a list of 1 to 50
          'name': 'ci', 'scopes': ['deploy'] | write APP:VERB
          'name': 'ci', 'scopes': ['a:write'] | its verb is one of read, deploy
          'name': 'ci', 'scopes': ['a*:read'] | its app is * or
          'name': 'ci', 'scopes': ['a:read'], 'ttl': '0s' | from 1s to 3650d
          'name': 'ci', 'scopes': ['a:read'], 'ttl': '3651d' | ttl must be a duration
          'name': 'ci', 'scopes': ['a:read'], 'expiresAt': 'soon' | a time such as
          'name': 'ci', 'scopes': ['a:read'], 'expiresAt': '1999-01-01T00:00:00Z' | has passed
          'name': 'ci', 'scopes': ['a:read'], 'expiresAt': '+999999999-01-01T00:00:00Z' | days ahead
          'name': 'ci', 'scopes': ['a:read'], 'expiresAt': '2999-01-01T00:00:00Z', 'ttl': '1h' | not both
          """)
  void badInputIsNamedAndWritesNothing(String fields, String message) {
    Api.Reply reply = create(admin, "{" + fields + "}");

    assertThat(reply.status()).isEqualTo(400);
    assertThat(reply.message()).contains(message);
    assertThat(world.store().items()).isEmpty();
  }

  private static Api.Reply create(Holder maker, String body) {
    return maker.call("POST", "/v1/tokens", body);
  }

  /** While replies are lost, the table goes silent once it has stored a token. */
  private Store watched(Store real) {
    return (Store)
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              if (!method.getName().equals("parse")) {
                storeCalls.add(method.getName());
              }
              Object result = method.invoke(real, arguments);
              if (repliesAreLost
                  && !real.list("tokens", Store.Order.ASCENDING, null, 1).isEmpty()) {
                throw new StoreException("no answer");
              }
              return result;
            });
  }
}
