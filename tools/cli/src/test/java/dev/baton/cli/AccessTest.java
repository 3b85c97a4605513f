package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The commands for tokens, and other commands with the least scope that should do. */
class AccessTest extends RealHandlers {

  @Test
  void aTokenIsMadeShownOnceListedAndRevoked() {
    String create = "token create ci --scope hello:deploy --scope *:read --ttl 1h";
    assertThat(shell.run(create + " --dry-run").exits(0).out()).contains("Would make the token ci");
    assertThat(shell.run("token list").exits(0).out()).contains("There are no tokens");

    Shell.Result made = shell.run(create).exits(0);
    String token = made.out().strip();
    Shell ci = new Shell(plane.url(), token);

    assertThat(made.err()).contains("only this once").doesNotContain(token);
    assertThat(ci.run("whoami").exits(0).out()).contains("ci (hello:deploy, *:read), good until");
    assertThat(shell.run("token list").exits(0).out()).containsPattern("ci +ci +active");
    shell.run(create + " --json").fails(3, "name_taken");
    shell.run("token create ci2 --json --scope hello:write").fails(2, "invalid_scope");
    shell.run("token create --scope hello:read,blog:read ci2 --dry-run").exits(0);
    assertThat(shell.run("token create ci2 --scope hello:read --expires 1h").exits(2).err())
        .contains("Unknown option", "--expires");
    ci.run("token create mine --json --scope hello:read").fails(3, "forbidden");
    shell.run("token revoke ci --dry-run").exits(0);
    ci.run("status").exits(0);
    shell.run("token revoke ci").exits(0);
    ci.run("status --json").fails(3, "unauthenticated");
    shell.run("token revoke nobody --json").fails(3, "unknown_token");
  }

  @Test
  void aPipelineDeploysAndFollowsAndSomeoneElseApproves() {
    Shell ci = holder("ci", "hello:deploy");
    Shell ann = holder("ann", "hello:approve");
    String deploy = "deploy --settle 0 --app hello --json ";
    shell.run("policy hello --require-second-person --dry-run").exits(0);
    assertThat(ci.run("policy hello").exits(0).out()).contains("only if it asks");
    shell.run("policy hello --require-second-person").exits(0);
    ci.run("policy hello --no-second-person --json").fails(3, "forbidden");

    assertThat(ci.run("deploy --app hello --dry-run -c", Shell.example()).exits(0).out())
        .contains("by someone else, within 1h");
    Shell.Result waiting = ci.run(deploy + "-c", Shell.example()).exits(4);
    String id = waiting.at("/id");

    assertThat(waiting.at("/requestedBy")).isEqualTo("ci");
    for (String command : new String[] {"status", "status hello", "op list", "op explain " + id}) {
      assertThat(ci.run(command).out()).as(command).contains(id);
    }
    ci.run("op approve --json", id).fails(3, "forbidden");
    ann.run("op approve", id).exits(0);
    ci.run("releases hello").exits(0);
    ci.run("deploy --app blog --json -c", Shell.example()).fails(3, "forbidden");
  }

  @Test
  void theFlagAloneKeepsTheRequesterFromApproving() {
    Shell ci = holder("ci", "hello:deploy,hello:approve");
    String deploy = "deploy --settle 0 --app hello --json --require-second-person -c";

    String id = ci.run(deploy, Shell.example()).exits(4).at("/id");

    ci.run("op approve --json", id).fails(3, "own_request");
    assertThat(ci.run("op abort --json", id).at("/state")).isEqualTo("aborted");
  }

  @Test
  void aRunIsAdoptedAndPulledWithItsVerbAndOnlyShownWithRead() throws IOException {
    Shell ci = holder("ci", "lab:run");
    Shell reader = holder("reader", "lab:read");
    Path folder = Files.createDirectory(dir.resolve("module"));
    Files.writeString(folder.resolve("main.tf"), "resource \"terraform_data\" \"it\" {}\n");
    Files.writeString(folder.resolve("terraform.tfstate"), Runs.state("one", 7));

    ci.run("run adopt pr-1 --app lab --no-check --ttl 1h --module", folder).exits(0);

    ci.run("run extend pr-1 1h").exits(0);
    assertThat(ci.run("run pull pr-1").exits(0).out()).contains("hush");
    assertThat(reader.run("run list").exits(0).out()).contains("pr-1");
    reader.run("run pull pr-1 --json").fails(3, "forbidden");
    ci.run("run down never-adopted").exits(0);
  }

  private Shell holder(String name, String scopes) {
    String token = shell.run("token create --json", name, "--scope", scopes).exits(0).at("/token");
    Shell holder = new Shell(plane.url(), token);
    holder.time.speed = 1;
    return holder;
  }
}
