package dev.baton.cli;

import static dev.baton.cli.Script.OPERATION;
import static dev.baton.cli.Script.ok;
import static dev.baton.cli.Script.operation;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ReadingTest {
  private static final String EXPLANATION = " /v1/operations/op-1/explanation";

  private final Script script = new Script();
  private final Shell shell = script.shell();

  @AfterEach
  void stop() {
    script.close();
  }

  @Test
  void aListingGoesPastAnEmptyPageAndStopsAtItsLimit() {
    script.on(
        "GET /v1/operations",
        ok("{'operations': [{'id': 'a'}], 'nextCursor': 'c1'}"),
        ok("{'operations': [], 'nextCursor': 'c&2'}"),
        ok("{'operations': [{'id': 'b'}], 'nextCursor': 'c3'}"));
    assertThat(shell.run("op list --app shop --limit 2 --json").exits(0).out())
        .isEqualTo(ok("{'operations':[{'id':'a'},{'id':'b'}]}\n").body());
    assertThat(script.received)
        .extracting(Script.Received::query)
        .containsExactly(
            "limit=2&app=shop", "limit=1&app=shop&cursor=c1", "limit=1&app=shop&cursor=c%262");
  }

  @Test
  void pagesThatGoInACircleAreAnError() {
    script.on("GET /v1/apps", ok("{'apps': [], 'nextCursor': 'same'}"));
    shell.run("status --json").fails(5, "bad_reply");
  }

  @Test
  void statusPutsWhatNeedsAPersonFirst() {
    script.on(
        "GET /v1/apps",
        ok(
            """
            {'apps': [
              {'app': 'blog', 'freeze': {'reason': 'launch', 'by': 'ann'}, 'kept': ['m1'],
               'leftovers': [{'id': 'm2', 'problem': 'its host is down'}]},
              {'app': 'shop', 'operations': [{'id': 'op-1', 'state': 'waiting',
               'waiting': {'reason': 'two sets', 'next': 'baton op retry op-1'}}]}]}
            """));
    assertThat(shell.run("status").exits(0).err()).contains("too old to say what needs a person");
    script.on(
        "GET /v1/attention",
        ok(
            """
            {'attention': [
              {'urgent': true, 'message': 'two sets', 'next': 'baton op retry op-1'},
              {'urgent': false, 'message': 'blog is frozen', 'next': 'baton unfreeze blog'}],
             'moreAttention': 7}
            """));
    assertThat(shell.run("status").exits(0).out())
        .startsWith("Needs a person")
        .containsSubsequence(
            "two sets",
            "baton op retry op-1",
            "Not to forget",
            "baton unfreeze blog",
            "And 7 more",
            "blog: no release",
            "by ann: launch",
            "m1",
            "m2: its host is down");
  }

  @Test
  void explainWaitsForANewerLook() {
    script.on("POST" + EXPLANATION, explanation("", 1));
    script.on("GET" + EXPLANATION, explanation("", 1), explanation("", 2));
    assertThat(shell.run("op explain op-1").exits(0).out())
        .containsSubsequence(
            "Timeline", "create:web", "What Fly shows now", "Serving: m2 (old)", "Next: do this");
  }

  @ParameterizedTest
  @CsvSource({"0,missing,Serving: unknown", "1,stale,Serving then: m1"})
  void explainSaysWhenNoLookCame(int looks, String view, String serving) {
    script.on("POST" + EXPLANATION, explanation("", looks));
    script.on("GET" + EXPLANATION, explanation("", looks));
    assertThat(shell.run("op explain op-1").exits(0).out()).contains("Fly is " + view, serving);
    assertThat(shell.time.now()).isEqualTo(Duration.ofSeconds(15));
    assertThat(shell.run("op explain op-1 --json").at("/fresh")).isEqualTo("false");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "abort | 'committed': false | 0 | Would abort",
        "abort | 'committed': true | 3 | past its commit point",
        "abort | 'endedAt': 'then' | 3 | already ended",
        "retry | 'waiting': {} | 0 | try step prove again",
        "retry | 'committed': false | 0 | waits for nobody",
        "retry | 'endedAt': 'then' | 3 | already ended",
        "resolve --effect create:web --as applied --reason x | 'waiting': {} | 0 | was applied",
        "resolve --effect other --as applied --reason x | 'waiting': {} | 3 | it has create:web"
      })
  void aDryRunForecastsASignalAndOnlyReads(String command, String field, int exit, String words) {
    script.on("GET" + EXPLANATION, explanation(field, 0));
    assertThat(shell.run("op " + command + " op-1 --dry-run --json").exits(exit).json().toString())
        .contains(words);
    assertThat(script.received).hasSize(1);
  }

  @Test
  void controlCharactersAndTheTokenNeverReachTheTerminal() {
    String message = "a\\u001b[2J\\u009b\\u202e\\rb " + Script.TOKEN;
    script.on(OPERATION, operation("failed", "'error': {'message': '" + message + "'}"));
    for (String command : List.of("op wait op-1", "op show op-1", "op wait op-1 --json")) {
      Shell.Result result = shell.run(command);
      assertThat(result.out() + result.err())
          .contains("b [token]")
          .matches("[ -~\n]+")
          .doesNotContain(Script.TOKEN);
    }
    assertThat(shell.run("op show op-1 --json").at("/error/message"))
        .isEqualTo("a\u001b[2J\u009b\u202e\rb [token]");
  }

  private static Script.Answer explanation(String field, int looks) {
    String observation =
        ", 'observation': {'number': %1$d, 'seen': {'machines': [{'id': 'm%1$d', 'part': 'old',"
            + " 'serving': true}, {'id': 'idle'}]}}";
    return ok(
        "{'operation': %s, 'uncertain': [{'effect': 'create:web'}], 'next': 'do this'%s}"
            .formatted(
                (field.isEmpty() ? operation("running") : operation("running", field)).body(),
                looks == 0 ? "" : observation.formatted(looks)));
  }
}
