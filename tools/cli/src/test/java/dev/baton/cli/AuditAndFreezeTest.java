package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AuditAndFreezeTest extends RealHandlers {
  @Test
  void aFreezeOfEveryAppHoldsANewAppAndOutlastsItsUnfreeze() {
    assertThat(shell.run("freeze --all --reason x --until 2h --dry-run").exits(0).out())
        .contains("Would freeze every app until");
    shell.run("freeze --all --reason x --until soon --dry-run --json").fails(2, "invalid_field");
    shell.run("freeze --all --reason x --until soon --json").fails(2, "invalid_field");
    shell.run("freeze hello --all --reason x --json").fails(2, "usage");
    shell.run("unfreeze --json").fails(2, "usage");
    assertThat(shell.run("audit").exits(0).out()).contains("No entries.");

    assertThat(shell.run("freeze * --reason incident --until 2h").exits(0).out())
        .contains("every app is frozen until", "incident");
    assertThat(shell.run("audit").exits(0).out()).containsPattern("until: [-\\d]+T[:\\d]{8}Z");
    assertThat(deploy("--json").fails(3, "frozen").err())
        .contains("incident", "baton unfreeze --all");
    assertThat(shell.run("status").exits(0).out()).contains("every app has been frozen", "until");
    shell.run("freeze hello --reason launch").exits(0);
    assertThat(shell.run("status hello").exits(0).out()).contains("launch", "all frozen");
    assertThat(shell.run("unfreeze hello").exits(0).out())
        .contains(
            "hello now has no freeze of its own",
            "still frozen",
            "incident",
            "baton unfreeze --all");

    assertThat(shell.run("unfreeze --all --json").exits(0).at("/state")).isEqualTo("open");
    assertThat(shell.run("status hello --json").exits(0).at("/state")).isEqualTo("open");
  }

  @Test
  void theAuditIsFilteredAndPagedAndTellsTheSameCommandTwiceFromARetry() {
    shell.run("freeze hello --reason", "caf\u00e9 & 100%").exits(0);
    for (String value : new String[] {"hunter2", "hunter3"}) {
      shell.stdin = value.getBytes(UTF_8);
      shell.run("secret set blog KEY --stdin").exits(0);
    }

    assertThat(shell.run("audit --since 7d --until 2999-01-01T00:00:00+01:00").exits(0).out())
        .hasLineCount(4)
        .containsSubsequence(
            "secret-set", "secret/KEY", "secret-set", "admin", "freeze", "done", "caf\u00e9 & 100%")
        .doesNotContain("hunter");
    assertThat(shell.run("audit --app hello --actor admin --json").json().path("entries"))
        .hasSize(1);
    assertThat(shell.run("audit --limit 2").out()).contains("--cursor");
    String cursor = shell.run("audit --limit 2 --json").at("/nextCursor");
    assertThat(shell.run("audit --json --cursor", cursor).json().findValuesAsText("action"))
        .containsExactly("freeze");
    shell.run("audit --since yesterday --json").fails(2, "invalid_query");
    shell.run("audit --app= --json").fails(2, "usage");
  }
}
