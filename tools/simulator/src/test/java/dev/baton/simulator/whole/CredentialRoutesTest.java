package dev.baton.simulator.whole;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.capacity.contract.GoogleCredential;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is stored for a credential as people paste and save it, and what is refused. */
class CredentialRoutesTest {
  private static final String FLY = "FlyV1 fm2_lJPECAAAAA+/bXk=,fm2_second-part==";
  private static final String PEM = pem();

  private final World world = new World(1, List.of(), UnaryOperator.identity());

  @AfterEach
  void close() {
    world.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "%s\n", "\uFEFF%s\r\n\r\n", "  Bearer %s ", "\"%s\"\n"})
  void aFlyTokenIsStoredAsFlyctlPrintedIt(String form) {
    Api.Reply reply = set("fly", form.formatted(FLY));

    assertThat(reply.body().path("note").asText()).contains("5 more minutes");
    assertThat(world.secrets().get("fly/token")).contains(FLY);
    assertThat(reply.body() + "" + world.store().items()).doesNotContain("fm2_");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "FlyV1",
        "FlyV1 fm2_aaaaaaaa,",
        "fm2_aaaaaaaa\nfm2_bbbbbbbb",
        "FLY_API_TOKEN=fm2_aaaaaaaa",
        "{\"token\": \"fm2_aaaaaaaa\"}",
        "fm2_aaaaaaaa fm2_bbbbbbbb",
        "fm2_aaaaaaaé",
        "ya29.aaaaaaaa",
        "baton.admin.aaaaaaaa"
      })
  void whatIsNoFlyTokenLeavesTheStoredOne(String text) {
    set("fly", FLY);

    Api.Reply reply = set("fly", text);

    assertThat(reply.code()).isEqualTo("invalid_credential");
    assertThat(reply.message()).doesNotContain("aaaaaaa");
    assertThat(world.secrets().get("fly/token")).contains(FLY);
  }

  @Test
  void parameterStoresLimitIsTheLimit() {
    assertThat(set("fly", "a".repeat(4096) + "\r\n").status()).isEqualTo(200);
    assertThat(set("fly", "b".repeat(4097)).message()).contains("4097 bytes", "holds 4096");
    assertThat(set("google", " ".repeat(16 * 1024 + 1)).status()).isEqualTo(413);
  }

  @Test
  void aKeyFileIsTheSameHoweverItWasSaved() {
    set("google", key().toString());
    String clean = world.secrets().get("google/credentials").orElseThrow();

    ObjectNode saved =
        key().put("private_key", PEM.replace("\n", "\r\n")).put("note", "x".repeat(5000));
    Api.Reply reply = set("google", "\uFEFF" + saved.toPrettyString().replace("\n", "\r\n"));

    assertThat(reply.status()).isEqualTo(200);
    assertThat(world.secrets().get("google/credentials")).contains(clean);
  }

  @Test
  void aFederationFileKeepsNothingThatParameterStoreOrBatonWouldBalkAt() {
    ObjectNode file =
        Json.object()
            .put("type", "external_account")
            .put("subject_token_type", GoogleCredential.AWS_SUBJECT)
            .put(
                "audience",
                "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/p/providers/aws")
            .put("token_url", "https://sts.googleapis.com/v1/token");
    ObjectNode kept = file.deepCopy();
    file.putObject("credential_source").put("environment_id", "aws1");

    set("google", file.toString());

    assertThat(world.secrets().get("google/credentials")).contains(kept.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "type, authorized_user, a person's login",
    "type, other, type must be",
    "type, external_account, subject_token_type is missing",
    "client_email, '', client_email is missing",
    "private_key, -----BEGIN PRIVATE KEY-----MIIE-----END PRIVATE KEY-----, whole PKCS #8",
    "token_uri, https://googleapis.com.example/token, under googleapis.com"
  })
  void aKeyFileThatCannotWorkIsRefusedByItsField(String field, String value, String words) {
    Api.Reply reply = set("google", key().put(field, value).toString());

    assertThat(reply.message()).contains(words).doesNotContain("MII");
    assertThat(world.secrets().get("google/credentials")).isEmpty();
  }

  @Test
  void aFileThatWasCutShortIsPlacedAndNotQuoted() {
    String cut = key().toPrettyString().substring(0, 400);

    assertThat(set("google", cut).message())
        .contains("line 4", "ends too early")
        .doesNotContain("MII");
    assertThat(set("google", FLY).code()).isEqualTo("invalid_credential");
    assertThat(set("aws", FLY).code()).isEqualTo("unknown_provider");
  }

  private Api.Reply set(String provider, String value) {
    String body = Json.object().put("value", value).toString();
    return world.api().call("PUT", "/v1/credentials/" + provider, Map.of(), body);
  }

  private static ObjectNode key() {
    return Json.object()
        .put("type", "service_account")
        .put("client_email", "baton@ml.iam.gserviceaccount.com")
        .put("private_key", PEM);
  }

  private static String pem() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
      generator.initialize(1024);
      byte[] der = generator.generateKeyPair().getPrivate().getEncoded();
      return "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"
          .formatted(Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
