package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.support.Dynalite;
import dev.baton.acceptance.support.ElasticMq;
import dev.baton.acceptance.support.Moto;
import dev.baton.acceptance.support.Programs;
import dev.baton.acceptance.support.ScriptedServer;
import dev.baton.agent.linux.LinuxAgent;
import dev.baton.local.ControlPlane;
import dev.baton.local.Options;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A team starts on {@code baton dev}, goes to the stand-ins for DynamoDB, SQS and S3, and comes
 * back, with a real agent and a real OpenTofu.
 */
@Timeout(300)
class ExportOnAwsTest {
  @TempDir Path home;
  private final List<ControlPlane> planes = new ArrayList<>();
  private ControlPlane plane;
  private LinuxAgent agent;
  private Folder folder;

  @Test
  void aPlaneGoesToAwsAndBackWhileItsWorkloadRunsOn() throws Exception {
    Site.requireLinux();
    Path tofu = Programs.require("tofu", "no folder can be adopted");
    try (Moto s3 = Moto.start();
        Dynalite dynamo = Dynalite.start();
        ElasticMq sqs = ElasticMq.start();
        ScriptedServer fly = new ScriptedServer(call -> ScriptedServer.reply(call, 404, "{}"))) {
      Map<String, String> local =
          Map.of("FLY_API_TOKEN", "unused", "FLY_FLAPS_BASE_URL", fly.endpoint().toString());
      Map<String, String> aws = new HashMap<>(local);
      aws.put("AWS_ENDPOINT_URL_DYNAMODB", dynamo.endpoint().toString());
      aws.put("AWS_ENDPOINT_URL_SQS", sqs.endpoint().toString());
      aws.put("AWS_ENDPOINT_URL_S3", s3.endpoint().toString());
      try {
        plane = start("first", false, local);
        settleIn(tofu);
        String token = baton("token", "create", "ci", "--scope", "*:run").path("token").asText();
        String pid = Files.readString(home.resolve("started"));

        moveTo(start("aws", true, aws), "second");
        moveTo(start("last", false, local), "third");

        assertThat(home.resolve("started")).hasContent(pid).content().endsWith(" hush\n");
        assertThat(Ran.of(variables(token), "", "run", "pull", "lab").exits(0).out())
            .contains("third");
        assertThat(baton("run", "versions", "lab").path("versions").size()).isGreaterThan(2);
      } finally {
        Optional.ofNullable(agent).ifPresent(LinuxAgent::close);
        planes.forEach(ControlPlane::close);
        Site.endProcessesIn(home);
      }
    }
  }

  private void settleIn(Path tofu) throws Exception {
    startAgent(baton("box", "add", "edge", "--region", "here").path("joinToken").asText());
    Ran.of(variables(plane.token()), "hush", "secret", "set", "default", "KEY", "--stdin").exits(0);
    Baton.eventually("the box", () -> baton("box", "show", "edge").has("lastSeen"));
    apply("first");
    Baton.eventually("the workload", () -> home.resolve("started").toFile().length() > 0);
    folder = new Folder(home.resolve("infra/module"), tofu);
    terraform("first");
    baton("run", "adopt", "lab", "--module", folder.path.toString(), "--no-check");
  }

  private void moveTo(ControlPlane next, String word) throws Exception {
    String file = home.resolve(word + ".baton").toString();
    JsonNode exported = baton("export", file);
    plane = next;
    Ran.of(variables(plane.token()), "", "run", "repoint", folder.path.toString()).exits(3);
    assertThat(baton("import", file).path("checksum")).isEqualTo(exported.path("checksum"));
    agent.close();
    startAgent(null);
    assertThat(baton("resume").path("raises").asBoolean()).isTrue();

    apply(word);
    assertThat(home.resolve("conf")).hasContent(word);
    baton("run", "repoint", folder.path.toString());
    folder.env.put("TF_HTTP_PASSWORD", plane.token());
    assertThat(terraform(word)).contains("0 added, 1 changed");
  }

  private String terraform(String word) throws Exception {
    folder.write("main.tf", "resource \"terraform_data\" \"it\" { input = \"" + word + "\" }\n");
    folder.terraform(0, "init", "-reconfigure");
    return folder.terraform(0, "apply", "-auto-approve");
  }

  private void apply(String content) throws IOException {
    String script = "echo $$ $KEY >>\"$0\"; while :; do sleep 1; done";
    Map<String, Object> process =
        Map.of(
            "id",
            "service",
            "kind",
            "process",
            "command",
            List.of("/bin/sh", "-c", script, home.resolve("started").toString()),
            "secrets",
            List.of("KEY"));
    Map<String, Object> conf =
        Map.of(
            "id",
            "conf",
            "kind",
            "file",
            "path",
            home.resolve("conf").toString(),
            "content",
            content);
    Path bundle =
        Files.writeString(
            home.resolve("base.jsonc"),
            Json.write(Map.of("name", "base", "resources", List.of(process, conf))));
    baton("bundle", "apply", bundle.toString(), "--box", "edge");
  }

  private ControlPlane start(String name, boolean aws, Map<String, String> env) {
    planes.add(
        ControlPlane.start(new Options(home.resolve(name), 0, aws, env), (level, message) -> {}));
    return planes.get(planes.size() - 1);
  }

  private void startAgent(String joinToken) {
    var start =
        new LinuxAgent.Start(
            home.resolve("agent"),
            plane.url().toString(),
            joinToken,
            Duration.ofMillis(200),
            null,
            "test",
            Map.of("PATH", Site.path(), "BATON_CONTAINER_ENGINE", "podman"),
            null);
    agent = LinuxAgent.start(start, (level, message) -> {}, box -> {});
  }

  private JsonNode baton(String... args) throws IOException {
    String[] words = Lists.plus(List.of(args), "--json").toArray(String[]::new);
    return Ran.of(variables(plane.token()), "", words).exits(0).json();
  }

  private Map<String, String> variables(String token) {
    return Map.of("BATON_URL", plane.url().toString(), "BATON_TOKEN", token);
  }
}
