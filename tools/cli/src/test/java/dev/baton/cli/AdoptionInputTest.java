package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdoptionInputTest extends Runs {
  private void assertRefusedHere(String code, String words, Object... options) throws IOException {
    Map<String, String> before = files();
    Shell.Result result = adopt(options).fails(2, code);
    assertThat(result.at("/error/message")).contains(words);
    assertThat(result.out() + result.err()).doesNotContain("hush");
    assertThat(files()).isEqualTo(before);
    assertThat(detour.routes).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          terraform.tfstate | hush | invalid_state | not valid JSON at line 1
          terraform.tfstate | {"version": 4, "lineage": "hush | invalid_state | cut short
          terraform.tfstate | {"encrypted_data": "hush", "serial": 1} | invalid_state | is encrypted
          terraform.tfstate | {"version": 5, "lineage": "x", "serial": 1} | invalid_state | has format 5
          terraform.tfstate | {"version": 3, "backend": {"type": "s3"}} | invalid_state | settings of a backend
          terraform.tfstate | '' | invalid_state | state pull
          terraform.tfstate.d/dev/terraform.tfstate | {} | workspaces | --state-from
          .terraform/environment | dev | workspaces | --state-from
          more.tf | module "m" { source = "../m" } | outside_root | more.tf:1: "../m" leads outside
          more.tf | locals { a = file("${path.module}/../a") } | outside_root | --root
          more.tf | locals { a = "hush | invalid_module | more.tf:1: this string is never closed
          zzzz_override.tf.json | {"terraform": {"backend": {"local": {}}}} | invalid_module | would outrank
          zzz_baton_override.tf.json | hush | invalid_module | not as Baton writes it
          more.tf.json | {"terraform": {"encryption": {}}} | invalid_module | more.tf.json:1: Baton keeps no encrypted
          terraform.tfvars | hush hush | invalid_variable | terraform.tfvars:1
          """)
  void aBadFileIsRefusedBeforeAnyCall(String file, String content, String code, String words)
      throws IOException {
    write(file, content);
    assertRefusedHere(code, words);
  }

  @ParameterizedTest
  @CsvSource({
    "--slot=100, adopt_refused, 1 to 99",
    "--ttl=1h --expires-at=2030-01-01T00:00:00Z, usage, not both",
    "--started-at=yesterday, usage, --started-at",
    "--var=hush, usage, NAME=VALUE",
    "--env=hush, usage, NAME=VALUE",
    "--env=TF_ENCRYPTION=hush, usage, no encrypted state",
    "--secret-env=TF_ENCRYPTION, usage, no encrypted state",
    "--var-file=no/such.tfvars, unreadable_file, no such file",
    "--state-from=no/such, unreadable_file, --state-from"
  })
  void aBadOptionIsRefusedBeforeAnyCall(String options, String code, String words)
      throws IOException {
    assertRefusedHere(code, words, (Object[]) options.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Lab", "_lab", "a/b", "", "a.b"})
  void aBadNameIsRefused(String bad) {
    adoptAs(bad).fails(2, "invalid_name");
    assertThat(detour.routes).isEmpty();
  }

  @Test
  void repointingNamesTheFolderInFull() throws IOException {
    Path dot = folder.resolve(".");
    String full = folder.toRealPath().toString();
    assertThat(shell.run("run repoint", dot).exits(2).err()).contains(full + " has no");

    adopt().exits(0);

    assertThat(shell.run("run repoint --dry-run", dot).exits(0).out()).contains(full + " at ");
    assertThat(shell.run("run repoint", dot).exits(0).out()).startsWith(full + " now keeps");
  }

  @Test
  void aFolderWithNoModuleIsRefused() throws IOException {
    Files.delete(folder.resolve("main.tf"));
    assertRefusedHere("invalid_module", "no .tf");
  }

  @Test
  void aBackupAloneIsNotEnough() throws IOException {
    Files.delete(folder.resolve(STATE));
    assertRefusedHere("invalid_state", "backup alone");
  }

  @Test
  void aRemoteStateMustBePulledFirst() throws IOException {
    Files.delete(folder.resolve(STATE));
    write("backend.tf", "terraform {\n  backend \"s3\" {}\n}\n");
    assertRefusedHere(
        "invalid_state", "backend.tf:2 keeps the state in the s3 backend: run `tofu state pull");
  }

  @Test
  void aSensitiveValueComesOnlyFromAStoredSecret() throws IOException {
    write("variables.tf", "variable \"key\" { sensitive = true }\n");
    write("a.auto.tfvars", "key = \"hush\"\n");
    assertRefusedHere("sensitive_variable", "--secret-var key");

    shell.stdin = "hush".getBytes(UTF_8);
    shell.run("secret set default key --stdin").exits(0);
    Shell.Result plan = adopt("--secret-var=key", "--dry-run").exits(0);
    assertThat(plan.json().at("/request/files"))
        .map(JsonNode::asText)
        .containsExactly("main.tf", "variables.tf");
    assertThat(plan.at("/request/recipe/variables/sha256")).isEqualTo(Hashes.sha256("{}"));
    assertThat(adopt("--secret-var=key").exits(0).at("/result/secretVars/0")).isEqualTo("key");
  }

  @Test
  void flagsAndFilesRankByTheirPlaceOnTheCommandLine() throws IOException {
    write("variables.tf", "variable \"a\" {}\nvariable \"b\" {}\n");
    Path file = write("values.txt", "a = \"file\"\nb = \"file\"\n");
    Map<String, String> before = files();

    Shell.Result plan =
        adopt("--var=a=flag", "--var-file", file, "--var=b=flag", "--var=c=hush", "--dry-run")
            .exits(0);

    assertThat(plan.at("/request/recipe/variables/sha256"))
        .isEqualTo(Hashes.sha256("{\"a\":\"file\",\"b\":\"flag\"}"));
    assertThat(plan.err()).contains("declares no variable \"c\"").doesNotContain("hush");
    assertThat(plan.out()).doesNotContain("values.txt");
    assertThat(files()).isEqualTo(before);
    show().fails(3, "unknown_run");
  }

  @Test
  void aSecondCopyOfALineageIsRefusedUntouched() throws IOException {
    adopt().exits(0);
    folder = folder.resolveSibling("copy");
    write("main.tf", "");
    write(STATE, state);
    write(".terraform.tfstate.lock.info", "{}");
    Map<String, String> before = files();

    assertThat(adoptAs("other").fails(3, "adopt_refused").err()).contains(name);
    adopt().fails(3, "adopt_refused");
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void aFailedCheckLeavesTheFolderAsItWas() throws IOException {
    Map<String, String> before = files();

    assertThat(shell.run("run adopt", name, "--module", folder).exits(1).err())
        .contains("neither tofu nor terraform");

    assertThat(files()).isEqualTo(before);
    show().fails(3, "unknown_run");
    adopt().exits(0);
    assertAdopted(state);
  }
}
