package dev.baton.cli;

import static dev.baton.cli.Script.error;
import static dev.baton.cli.Script.ok;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.Json;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class BoxesTest {
  private static final String BOX = "GET /v1/boxes/edge";
  private static final String SECRET = "PUT /v1/apps/shop/secrets/KEY";

  private final Script script = new Script().on(SECRET, ok("{'app': 'shop', 'name': 'KEY'}"));
  private final Shell shell = script.shell();

  @AfterEach
  void stop() {
    script.close();
  }

  @Test
  void theListIsReadToItsEndAndFlagsWhatIsWrong() {
    script.on(
        "GET /v1/boxes",
        ok(
            "{'boxes': [{'name': 'a', 'state': 'active', 'lastSeen': '2026-01-01T00:00:00.5Z',"
                + " 'silent': true, 'troubles': ['x']}], 'nextCursor': 'a'}"),
        ok("{'boxes': [{'name': 'b', 'state': 'untrusted'}]}"));

    assertThat(shell.run("box list").exits(0).out())
        .contains(
            "2026-01-01T00:00:00Z (silent)", "1 workload in trouble", "signature does not verify");
  }

  @Test
  void statusShowsTheBoxesAndWhichBundleIsBusy() {
    String applying = BundlesTest.operation("op-1", "apply", "running", "").body();
    script
        .on("GET /v1/apps", ok("{'apps': [{'app': 'default', 'operations': [" + applying + "]}]}"))
        .on(
            "GET /v1/boxes",
            ok("{'boxes': [{'name': 'edge', 'state': 'active', 'silent': true}]}"));

    assertThat(shell.run("status").exits(0).out())
        .contains("bundle-apply op-1 of base on edge", "(silent)");
    assertThat(shell.run("status --json").at("/boxes/0/name")).isEqualTo("edge");
  }

  @Test
  void aBoxsWordsCannotDriveTheTerminalOrForgeALine() {
    script.on(
        BOX,
        ok(
            "{'name': 'edge', 'state': 'active', 'agent': {'interval': 'PT15S'}, 'troubles':"
                + " ['a\\u001b[2J\\n"
                + "edge is fenced']}"));

    assertThat(shell.run("box show edge").exits(0).out())
        .contains("15s", "a [2J edge is fenced")
        .doesNotContain("\u001b");
  }

  @Test
  void dryRunsOnlyRead() {
    script.on(BOX, ok("{'name': 'edge', 'state': 'active', 'bundles': [{'resources': 2}]}"));

    assertThat(shell.run("box fence edge --reason off --dry-run").exits(0).out())
        .contains("Would fence edge");
    assertThat(shell.run("box remove edge --dry-run").exits(3).err()).contains("2 resources");
    assertThat(script.received).map(Script.Received::route).containsOnly(BOX);
  }

  @Test
  void aRefusedRemovalExits3() {
    script.on("DELETE /v1/boxes/edge", error(409, "busy"));

    shell.run("box remove edge --json").fails(3, "busy");
  }

  @Test
  void aSecretLosesOnlyWhatAnEditorPutsAroundIt() {
    String longest = "é".repeat(2048);
    Map.of(
            "a\n",
            "a",
            "\uFEFFa\r\n",
            "a",
            " a \n\n",
            " a \n",
            "a\r",
            "a\r",
            "\uFEFF" + longest + "\r\n",
            longest)
        .forEach(
            (given, stored) -> {
              script.received.clear();
              shell.stdin = given.getBytes(UTF_8);
              assertThat(shell.run("secret set shop KEY --stdin").exits(0).out())
                  .contains("an instance at its next update");
              assertThat(script.received.get(0).json())
                  .isEqualTo(Json.object().put("value", stored));
            });
  }

  @Test
  void aBadValueIsNotSent() {
    Map.of(
            "\n",
            "invalid_secret",
            "a\0b",
            "invalid_secret",
            "\u00ff",
            "invalid_secret",
            "\u00ff\u00fea\0",
            "invalid_secret",
            "x".repeat(4097),
            "too_large",
            "x".repeat(9000),
            "too_large")
        .forEach(
            (given, code) -> {
              shell.stdin = given.getBytes(ISO_8859_1);
              shell.run("secret set shop KEY --stdin --json").fails(2, code);
            });
    assertThat(script.received).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "KEY hunter2",
        "KEY hunter2 --stdin",
        "KEY=hunter2 --stdin",
        "KEY=hunter2",
        "KEY --value=hunter2"
      })
  void aValueAmongTheArgumentsIsRefusedAndNotRepeated(String words) {
    shell.stdin = "x".getBytes(UTF_8);
    Shell.Result result = shell.run("secret set --json shop " + words).exits(2);

    assertThat(result.out() + result.err()).doesNotContain("hunter2");
    assertThat(script.received).isEmpty();
  }
}
