package dev.baton.capacity.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.baton.capacity.contract.GoogleCredential;
import dev.baton.capacity.contract.model.Place;
import dev.baton.shared.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Google's auth library and the HTTP transport, against a loopback server that stands in for every
 * host. Nothing leaves this computer: each call's host becomes the first part of its path.
 */
class CredentialsTest {
  private static final String AUDIENCE =
      "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/aws/providers/baton";
  private static final String STS = "/sts.googleapis.com/v1/token";
  private static final String OAUTH = "/oauth2.googleapis.com/token";
  private static final String GROUP =
      "/compute.googleapis.com/compute/v1/projects/ml/zones/z/instanceGroupManagers/g";
  private static final String TOKEN =
      "{\"access_token\":\"ya29.exchanged\",\"expires_in\":3600,\"token_type\":\"Bearer\",\"issued_token_type\":\"t\"}";
  private static final HttpGoogle HTTP = new HttpGoogle();
  private static KeyPair keys;

  private final List<Received> received = new CopyOnWriteArrayList<>();
  private final Map<String, GoogleTransport.Reply> replies =
      new HashMap<>(Map.of(STS, ok(TOKEN), OAUTH, ok(TOKEN), GROUP, ok("{}")));
  private final Map<String, String> environment =
      new HashMap<>(
          Map.of(
              "AWS_REGION", "eu-west-1",
              "AWS_ACCESS_KEY_ID", "ASIAEXAMPLE",
              "AWS_SECRET_ACCESS_KEY", "aws-secret",
              "AWS_SESSION_TOKEN", "aws-session"));
  private HttpServer server;
  private AccessTokens tokens;
  private String credential;
  private Instant now = Instant.now();

  private record Received(String path, String authorization, String body) {
    String form(String name) {
      Matcher field = Pattern.compile("(?:^|&)" + name + "=([^&]*)").matcher(body);
      assertThat(field.find()).as(name).isTrue();
      return URLDecoder.decode(field.group(1), UTF_8);
    }
  }

  @BeforeAll
  static void makeKey() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    keys = generator.generateKeyPair();
  }

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", this::answer);
    server.start();
    tokens =
        new AccessTokens(
            name -> Optional.ofNullable(credential), environment, this::toLoopback, () -> now);
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void anAccessTokenIsSentAsItIs() {
    credential = "\uFEFFya29.given\r\n";

    readGroup();

    assertThat(received).containsExactly(new Received(GROUP, "Bearer ya29.given", ""));
  }

  @Test
  void federationSignsWithTheFunctionsOwnRoleAndIgnoresTheFilesSource() {
    credential = federation().toString();

    readGroup();

    assertThat(received).extracting(Received::path).containsExactly(STS, GROUP);
    Received exchange = received.get(0);
    assertThat(exchange.form("grant_type"))
        .isEqualTo("urn:ietf:params:oauth:grant-type:token-exchange");
    assertThat(exchange.form("audience")).isEqualTo(AUDIENCE);
    assertThat(exchange.form("scope")).isEqualTo("https://www.googleapis.com/auth/cloud-platform");
    assertThat(URLDecoder.decode(exchange.form("subject_token"), UTF_8))
        .contains(
            "https://sts.eu-west-1.amazonaws.com",
            "GetCallerIdentity",
            "AWS4-HMAC-SHA256 Credential",
            "ASIAEXAMPLE/")
        .contains("x-amz-security-token", "aws-session", "x-goog-cloud-target-resource", AUDIENCE)
        .doesNotContain("aws-secret");
    assertThat(received.get(1).authorization()).isEqualTo("Bearer ya29.exchanged");
  }

  @Test
  void federationCanImpersonateAServiceAccount() {
    String path =
        "/iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/baton@ml.iam.gserviceaccount.com:generateAccessToken";
    replies.put(
        path,
        ok("{\"accessToken\":\"ya29.impersonated\",\"expireTime\":\"2099-01-01T00:00:00Z\"}"));
    credential = federation().put("service_account_impersonation_url", "https:/" + path).toString();

    readGroup();

    assertThat(received).extracting(Received::path).containsExactly(STS, path, GROUP);
    assertThat(received)
        .extracting(Received::authorization)
        .endsWith("Bearer ya29.exchanged", "Bearer ya29.impersonated");
  }

  @Test
  void aKeySignsAnAssertion() throws GeneralSecurityException {
    credential = "\uFEFF" + key().toPrettyString().replace("\n", "\r\n");

    readGroup();

    assertThat(received).extracting(Received::path).containsExactly(OAUTH, GROUP);
    String[] jwt = received.get(0).form("assertion").split("\\.");
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initVerify(keys.getPublic());
    signature.update((jwt[0] + "." + jwt[1]).getBytes(UTF_8));
    assertThat(signature.verify(Base64.getUrlDecoder().decode(jwt[2]))).isTrue();
    assertThat(new String(Base64.getUrlDecoder().decode(jwt[1]), UTF_8))
        .contains("baton@ml", "cloud-platform");
  }

  @Test
  void aTokenIsKeptUntilItNearsItsEndIsRefusedOrTheCredentialChanges() {
    credential = federation().toString();
    readGroup();
    readGroup();
    replies.put(
        GROUP,
        new GoogleTransport.Reply(401, "{\"error\":{\"message\":\"ya29.exchanged is stale\"}}"));
    assertThatThrownBy(this::readGroup).hasMessageEndingWith("[token] is stale");
    replies.put(GROUP, ok("{}"));
    readGroup();
    credential = key().toString();
    readGroup();
    now = now.plus(Duration.ofHours(1));
    readGroup();

    assertThat(received)
        .extracting(Received::path)
        .containsExactly(STS, GROUP, GROUP, GROUP, STS, GROUP, OAUTH, GROUP, OAUTH, GROUP);
  }

  @ParameterizedTest
  @CsvSource({
    "400, DENIED, 'refused them (HTTP 400, invalid_grant)'",
    "503, LATER, no usable answer",
    "200, LATER, no usable answer"
  })
  void aFailedExchangeIsNotRetriedAndQuotesNothing(
      int status, GoogleException.Kind kind, String words) {
    var refusal =
        new GoogleTransport.Reply(
            status, "{\"error\":\"invalid_grant\",\"error_description\":\"aws-session\"}");
    replies.putAll(Map.of(STS, refusal, OAUTH, refusal));
    for (ObjectNode file : List.of(federation(), key())) {
      credential = file.toString();

      assertThatThrownBy(this::readGroup)
          .hasMessageContaining(words)
          .hasMessageNotContaining("aws-session")
          .hasNoCause()
          .isInstanceOfSatisfying(GoogleException.class, e -> assertThat(e.is(kind)).isTrue());
    }
    assertThat(received).hasSize(2);
  }

  @Test
  void whatCannotBeUsedIsRefusedAndNothingElseIsTried() {
    refused(null, "none are stored as the secret google/credentials");
    refused("two words", "neither a JSON credential file nor an access token");
    refused("x".repeat(20_000), "longer than");
    refused("{\"private_key\": sesame}", "not valid JSON at line 1");
    refused("{\"type\":\"authorized_user\"}", "type must be");
    refused(key().put("private_key", "sesame"), "not a PKCS #8 key");
    refused(key().without("client_email"), "client_email is missing");
    refused(key().put("token_uri", "https://googleapis.com.invalid/token"), "token_uri must be");
    refused(
        federation().put("token_url", "http://sts.googleapis.com/v1/token"), "token_url must be");
    refused(
        federation().put("subject_token_type", "urn:ietf:params:oauth:token-type:jwt"),
        "only federation from AWS");
    environment.remove("AWS_ACCESS_KEY_ID");
    refused(federation(), "AWS_ACCESS_KEY_ID is not set");

    assertThat(received).isEmpty();
  }

  @Test
  void aRefusedConnectionProvesThatNothingWasSentAndABrokenOneDoesNot() {
    var call =
        new GoogleTransport.Call(
            "POST", URI.create("https://compute.googleapis.com/hang-up"), Map.of(), "{}");
    assertThat(toLoopback(call, Duration.ofSeconds(30)).status())
        .isEqualTo(GoogleTransport.Reply.UNANSWERED);
    assertThat(received).hasSize(1);

    server.stop(0);
    assertThat(toLoopback(call, Duration.ofSeconds(30)).status())
        .isEqualTo(GoogleTransport.Reply.NOT_SENT);
  }

  private void refused(Object stored, String words) {
    credential = stored == null ? null : stored.toString();
    assertThatThrownBy(this::readGroup)
        .hasMessageContaining(words)
        .hasMessageNotContaining("sesame");
  }

  @Test
  void whatIsStoredOfAFileStillGetsATokenAndOnlyThatProvesIt() {
    Budget budget = new Budget(() -> now, now.plusSeconds(20));
    for (ObjectNode file : List.of(key(), federation())) {
      credential = GoogleCredential.clean(file.toPrettyString());
      assertThat(tokens.exchange(budget)).isTrue();
    }
    credential = "ya29.given";

    assertThat(tokens.exchange(budget)).isFalse();
    assertThat(received).extracting(Received::path).containsExactly(OAUTH, STS);
  }

  private void readGroup() {
    new ComputeClient(
            new GoogleAccess(GoogleAccess.GOOGLE, this::toLoopback, tokens),
            new Budget(() -> now, now.plusSeconds(20)))
        .group(new Place("ml", "z", "g"));
  }

  private ObjectNode federation() {
    ObjectNode file =
        Json.object()
            .put("type", "external_account")
            .put("audience", AUDIENCE)
            .put("subject_token_type", "urn:ietf:params:aws:token-type:aws4_request")
            .put("token_url", "https:/" + STS);
    file.putObject("credential_source")
        .put("environment_id", "aws1")
        .put("url", origin() + "/source")
        .put("region_url", origin() + "/region");
    return file;
  }

  private static ObjectNode key() {
    String pem = Base64.getMimeEncoder().encodeToString(keys.getPrivate().getEncoded());
    return Json.object()
        .put("type", "service_account")
        .put("client_email", "baton@ml.iam.gserviceaccount.com")
        .put(
            "private_key", "-----BEGIN PRIVATE KEY-----\n" + pem + "\n-----END PRIVATE KEY-----\n");
  }

  /** A busy test machine gets longer than Google would. */
  private GoogleTransport.Reply toLoopback(GoogleTransport.Call call, Duration timeout) {
    URI local = URI.create(origin() + "/" + call.url().getHost() + call.url().getRawPath());
    return HTTP.send(
        new GoogleTransport.Call(call.method(), local, call.headers(), call.body()),
        timeout.multipliedBy(10));
  }

  private String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      received.add(
          new Received(
              path,
              exchange.getRequestHeaders().getFirst("authorization"),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      GoogleTransport.Reply reply = replies.get(path);
      if (reply != null) {
        exchange.sendResponseHeaders(reply.status(), 0);
        exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
      }
    }
  }

  private static GoogleTransport.Reply ok(String body) {
    return new GoogleTransport.Reply(200, body);
  }
}
