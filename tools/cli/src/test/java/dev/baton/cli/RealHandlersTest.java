package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class RealHandlersTest extends RealHandlers {
  @Test
  void aDeployIsFollowedAndThenShownEverywhere() {
    Shell.Result deployed = deploy("--count 2 --key first").exits(0);
    String machine = fly.machines("hello").get(0).id();
    assertThat(deployed.out()).contains("of hello succeeded", "hello:v1", digest, machine);
    assertThat(deployed.err()).containsPattern("\\d\\.\\ds +\\S+ +Release 1 of hello");

    String id = deploy("--count 2 --key first --json").exits(0).at("/id");
    assertThat(shell.run("op list --json").json().findValuesAsText("kind")).hasSize(1);
    assertThat(shell.run("op list").exits(0).out()).containsPattern(id + " +deploy +hello +succ");
    assertThat(shell.run("op show", id).exits(0).out()).contains("Timeline", "Release 1 of hello");
    assertThat(shell.run("op explain", id).exits(0).out()).contains(machine + " (release)");
    assertThat(shell.run("op explain --json", id).json().path("events")).isNotEmpty();
    assertThat(shell.run("status").exits(0).out()).startsWith("hello: release 1 on 2 machines");
    JsonNode all = shell.run("status --json").json();
    assertThat(shell.run("status hello --json").json())
        .isEqualTo(all.withObject("/apps/0").set("attention", all.get("attention")));
    deploy("--count 3 --key first --json").fails(3, "key_reused");
    shell.run("op abort --json", id).fails(3, "ended");
    shell.run("op abort --json --dry-run", id).fails(3, "ended");
  }

  @Test
  void anUnhealthyImageFails() {
    behave(false);
    assertThat(deploy("--health-timeout 1s --json").exits(1).at("/state")).isEqualTo("failed");
  }

  @Test
  void aRunningDeployHoldsItsAppUntilItIsAborted() {
    behave(false);
    String id = deploy("--timeout 300ms --json").exits(5).at("/id");
    deploy("--json").fails(3, "busy");
    assertThat(shell.run("op abort --dry-run", id).exits(0).out()).contains("Would abort");
    assertThat(shell.run("freeze hello --reason x").exits(0).out()).contains("does not stop", id);
    assertThat(shell.run("op retry --detach --json", id).exits(0).at("/state"))
        .isEqualTo("running");
    assertThat(shell.run("op abort --json", id).exits(1).at("/state")).isEqualTo("aborted");
  }

  @Test
  void followingSurvivesARestart() {
    behave(false);
    String id = deploy("--detach --json").exits(0).at("/id");
    Shell other = new Shell(plane.url(), plane.token());
    shell.time.onSleep =
        () -> {
          if (shell.time.sleeps.size() == 1) {
            plane.close();
          } else if (shell.time.sleeps.size() == 3) {
            plane = controlPlane();
            other.run("op abort --detach", id).exits(0);
          }
        };
    assertThat(shell.run("op wait", id).exits(1).err())
        .containsOnlyOnce("unreachable")
        .contains("was aborted");
  }

  @Test
  void aFreezeRefusesDeploysUntilItIsLifted() {
    assertThat(shell.run("freeze hello --reason x --dry-run").exits(0).out()).contains("Would");
    shell.run("status hello --json").fails(3, "unknown_app");

    shell.run("freeze hello --reason", "@caf\u00e9 100%").exits(0);
    assertThat(shell.run("unfreeze hello --dry-run").exits(0).out()).contains("Would unfreeze");
    assertThat(deploy("--json").fails(3, "frozen").err()).contains("@caf\u00e9 100%");

    assertThat(shell.run("unfreeze hello --json").exits(0).at("/state")).isEqualTo("open");
    assertThat(deploy("--detach").exits(0).out()).contains("baton op wait op-");
  }

  @Test
  void aDryRunNamesVariablesWithoutTheirValuesAndStartsNothing() throws Exception {
    shell.stdin =
        Files.readString(Shell.example()).replace("[env]", "[env]\nKEY = 'hush'").getBytes(UTF_8);
    assertThat(shell.run("deploy -c - --dry-run --count 3 --settle 2s").exits(0).out())
        .contains("Would deploy hello", "hello:v1", "3 machines", "KEY", "2s for routes")
        .doesNotContain("hush");
    assertThat(shell.run("op list").exits(0).out()).isEqualTo("No operations.\n");
  }

  @Test
  void theServersRefusalsKeepTheirCodes() {
    shell.stdin = "app = ".getBytes(UTF_8);
    assertThat(shell.run("deploy -c - --json").exits(2).at("/error/message")).contains("stdin");
    shell.run("op wait op-0 --json").fails(3, "unknown_operation");
    shell.environment.put("BATON_TOKEN", "another-token");
    deploy("--json").fails(3, "unauthenticated");
  }
}
