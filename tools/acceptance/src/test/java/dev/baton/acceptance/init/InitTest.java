package dev.baton.acceptance.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpHandler;
import dev.baton.acceptance.support.ClosedPort;
import dev.baton.acceptance.support.Dynalite;
import dev.baton.acceptance.support.ScriptedServer;
import dev.baton.api.ApiHandler;
import dev.baton.cli.Main;
import dev.baton.cli.client.Time;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Output;
import dev.baton.local.aws.AwsResources;
import dev.baton.local.blob.FileBlobs;
import dev.baton.local.directory.FileSecretStore;
import dev.baton.local.lambda.Gateway;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.aws.DynamoStore;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.store.Store;
import dev.baton.standin.os.Directory;
import dev.baton.standin.os.Jvm;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * {@code baton init} through the real SDK, with the real API on a table in dynalite. Every test
 * overrides AWS's endpoint, which also rules out the search for this machine's role.
 */
@Timeout(300)
class InitTest {
  private static Dynalite dynalite;
  private static DynamoDbClient dynamo;

  @TempDir Path home;
  private final AccountStandIn account = new AccountStandIn();
  private final Map<String, String> environment = new HashMap<>();
  private ScriptedServer aws;
  private ScriptedServer api;
  private Store store;

  private record Ran(int exit, JsonNode json, String err) {
    String get(String field) {
      assertThat(exit).as(err).isZero();
      return json.path(field).asText();
    }

    void fails(int expected, String code, String words) {
      assertThat(json.at("/error/code").asText()).as(err).isEqualTo(code);
      assertThat(exit).isEqualTo(expected);
      assertThat(err).contains(words).doesNotContain("Exception");
    }
  }

  @BeforeAll
  static void startDynalite() {
    dynalite = Dynalite.start();
    dynamo = dynalite.clients().dynamo();
  }

  @AfterAll
  static void stopDynalite() {
    if (dynalite != null) {
      dynamo.close();
      dynalite.close();
    }
  }

  @BeforeEach
  void deploy() throws IOException {
    String table = "baton-" + UUID.randomUUID();
    AwsResources.ensureTable(dynamo, table);
    store = new DynamoStore(dynamo, table);
    InstantSource clock = InstantSource.system();
    Platform platform = new Platform(store, Map.of(), clock, new Random(), (level, message) -> {});
    Blobs blobs = new FileBlobs(home.resolve("blobs"), dynalite.endpoint(), "unused", clock);
    var handler =
        new ApiHandler(platform, null, new FileSecretStore(home.resolve("secrets")), blobs);
    api = new ScriptedServer(new Gateway(handler, clock));
    aws = new ScriptedServer(account);
    account.outputs.putAll(Map.of("ApiUrl", api.endpoint().toString(), "TableName", table));
    environment.putAll(aws.environment());
    environment.put("AWS_ENDPOINT_URL_DYNAMODB", dynalite.endpoint().toString());
    environment.put("HOME", home.toString());
  }

  @AfterEach
  void stop() {
    api.close();
    aws.close();
  }

  @Test
  void itMakesAnAdminTokenThatOnlyTheLoginHolds() {
    String token = init().get("token");

    assertThat(home.resolve(".config/baton/login")).content().contains(token);
    assertThat(store.scan(null, 100).toString())
        .contains(Hashes.sha256(token))
        .doesNotContain(token);
    assertThat(baton("audit").json().toString()).contains("token-create", "baton init");
    baton("token create ci --scope shop:deploy").get("token");
  }

  @Test
  void aSecondRunLocksNobodyOutUnlessToldTo() {
    String first = init().get("token");

    Ran second = init();
    assertThat(second.get("name")).isEqualTo("admin-2");
    assertThat(List.of(first, second.get("token"))).allMatch(this::works);

    Ran third = init("--replace");
    assertThat(third.get("replaced")).isEqualTo("true");
    assertThat(works(first)).isFalse();
    assertThat(List.of(second.get("token"), third.get("token"))).allMatch(this::works);
  }

  @Test
  void replacingSaysThatTheStacksOwnTokenStillWorks() {
    assertThat(init("--replace").err()).doesNotContain("AdminTokenSha256");

    account.adminTokenSha256 = Hashes.sha256("leaked");

    assertThat(init("--replace").err()).contains("AdminTokenSha256", "goes on working");
  }

  @Test
  void aDryRunWritesNothing() {
    assertThat(init("--dry-run").get("adminExists")).isEqualTo("false");

    assertNothingChanged();
  }

  @Test
  void aStackThatCannotServeIsExplained() {
    baton("init --stack other").fails(3, "unknown_stack", "no stack other in us-east-1");
    baton("init --stack a/b").fails(2, "invalid_name", "cannot name a stack");
    Map.of(
            "CREATE_IN_PROGRESS", "stack_in_progress",
            "UPDATE_IN_PROGRESS", "stack_in_progress",
            "REVIEW_IN_PROGRESS", "stack_in_progress",
            "ROLLBACK_COMPLETE", "stack_failed",
            "DELETE_IN_PROGRESS", "stack_failed")
        .forEach(
            (status, code) -> {
              account.status = status;
              init().fails(3, code, status);
            });
    assertNothingChanged();

    account.status = "UPDATE_ROLLBACK_COMPLETE";
    Ran undone = init();
    assertThat(works(undone.get("token"))).isTrue();
    assertThat(undone.err()).contains("last update failed");
  }

  @Test
  void aStackThatIsNotBatonsGetsNoToken() throws IOException {
    try (var other = new ScriptedServer(exchange -> ScriptedServer.reply(exchange, 404, "{}"));
        var closed = new ClosedPort()) {
      account.outputs.put("ApiUrl", other.endpoint().toString());
      init().fails(3, "not_a_baton_stack", "is not Baton's API");

      account.outputs.put("ApiUrl", closed.endpoint().toString());
      init().fails(5, "unreachable", "No token was made");
    }
    account.outputs.remove("TableName");
    init().fails(3, "not_a_baton_stack", "no output TableName");

    assertNothingChanged();
  }

  @Test
  void aDenialNamesTheAction() throws IOException {
    account.errorCode = "AccessDenied";
    init().fails(3, "access_denied", "cloudformation:DescribeStacks");
    account.errorCode = "ExpiredToken";
    init().fails(3, "credentials_refused", "sign in again");
    account.errorCode = null;

    account.outputs.put("TableName", "missing");
    init().fails(3, "unknown_table", "missing");

    String denial =
        "{\"__type\": \"com.amazon.coral.service#AccessDeniedException\", \"Message\": \"no\"}";
    HttpHandler readOnly =
        exchange -> {
          boolean reads = exchange.getRequestHeaders().getFirst("X-Amz-Target").endsWith("GetItem");
          ScriptedServer.reply(exchange, reads ? 200 : 400, reads ? "{}" : denial);
        };
    try (var table = new ScriptedServer(readOnly)) {
      environment.put("AWS_ENDPOINT_URL_DYNAMODB", table.endpoint().toString());
      init().fails(3, "access_denied", "dynamodb:PutItem");
    }
  }

  @Test
  void aTokenThatWasMadeIsShownWhateverFailsNext() throws IOException {
    Files.writeString(home.resolve(".config"), "in the way");
    Ran unsaved = init();
    assertThat(works(unsaved.get("token"))).isTrue();
    assertThat(unsaved.err()).contains("you are not logged in");

    AwsResources.ensureTable(dynamo, "not-the-apis");
    account.outputs.put("TableName", "not-the-apis");
    Ran refused = init();
    refused.fails(1, "unauthenticated", "did not take the new token");
    assertThat(refused.json().path("token").asText()).startsWith("baton.admin.");
  }

  @Test
  void whatIsMissingOfAnAwsLoginIsNamed() {
    init("--profile nobody").fails(2, "unknown_profile", "nobody");
    init("--region Frankfurt").fails(2, "invalid_region", "eu-west-1");
    environment.remove("AWS_ACCESS_KEY_ID");
    init().fails(2, "no_credentials", "set both");
    environment.remove("AWS_SECRET_ACCESS_KEY");
    init().fails(2, "no_credentials", "--profile");
    environment.remove("AWS_REGION");
    init().fails(2, "no_region", "--region");

    assertThat(account.signers).isEmpty();
  }

  @Test
  void aNamedProfileOutranksTheKeysAndGivesTheRegion() throws IOException {
    write(".aws/config", "\uFEFF[profile ops]\r\nregion = eu-west-1\r\n");
    write(".aws/credentials", "[ops]\naws_access_key_id = OPS\naws_secret_access_key = s\n");
    environment.remove("AWS_REGION");

    init("--dry-run --profile ops").get("url");
    init("--dry-run --profile ops --region eu-north-1").get("url");

    assertThat(account.signers).containsExactly("OPS eu-west-1", "OPS eu-north-1");
  }

  /** The SDK finds its cache and its endpoints through the process, so this one has its own. */
  @Test
  void aRoleIsAssumedFromAnSsoLogin() throws Exception {
    write(
        ".aws/config",
        """
        [profile ops]
        role_arn = arn:aws:iam::111122223333:role/ops
        source_profile = me
        region = eu-west-1
        [profile me]
        sso_session = work
        sso_account_id = 111122223333
        sso_role_name = Developer
        [sso-session work]
        sso_region = us-east-1
        sso_start_url = %s
        """
            .formatted(aws.endpoint()));
    String cache =
        HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest("work".getBytes(UTF_8)));
    write(
        ".aws/sso/cache/" + cache + ".json",
        "{\"accessToken\": \"a\", \"expiresAt\": \"2100-01-01T00:00:00Z\"}");
    ProcessBuilder baton =
        Jvm.running(Main.class.getName(), Jvm.classPath(), new Directory(home), "log");
    baton.command().add(1, "-Duser.home=" + home);
    baton.command().addAll(List.of("init", "--stack", "baton", "--profile", "ops"));
    environment.remove("AWS_REGION");
    baton.environment().putAll(environment);
    baton.environment().put("AWS_EC2_METADATA_DISABLED", "true");

    Process process = baton.start();
    try {
      assertThat(process.waitFor()).as(() -> contentOf(home.resolve("log").toFile())).isZero();
    } finally {
      process.destroyForcibly();
    }

    assertThat(account.signers).containsExactly("FROM-SSO eu-west-1", "FROM-ROLE eu-west-1");
    assertThat(home.resolve("log")).content().contains("baton.admin.", "baton doctor");
  }

  private void assertNothingChanged() {
    assertThat(store.scan(null, 100)).isEmpty();
    assertThat(home.resolve(".config")).doesNotExist();
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    Files.writeString(home.resolve(file), text);
  }

  private boolean works(String token) {
    return run(Map.of("BATON_URL", api.endpoint().toString(), "BATON_TOKEN", token), "token list")
            .exit()
        == 0;
  }

  private Ran init(String... words) {
    return baton("init --stack baton " + String.join(" ", words));
  }

  private Ran baton(String line) {
    return run(environment, line);
  }

  private static Ran run(Map<String, String> variables, String line) {
    String[] args = (line + " --json").split(" +");
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Output output =
        Main.output(
            args, variables, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    int exit =
        Main.run(new Session(variables, InputStream.nullInputStream(), output, Time.SYSTEM), args);
    return new Ran(exit, Json.read(out.toString(UTF_8), JsonNode.class), err.toString(UTF_8));
  }
}
