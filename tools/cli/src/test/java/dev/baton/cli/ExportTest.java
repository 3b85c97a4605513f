package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.deploy.fly.FlyAccess;
import dev.baton.local.ControlPlane;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The commands that move a plane, as a person sees them. */
@Timeout(120)
class ExportTest {
  private static final FlyAccess NO_FLY =
      new FlyAccess(
          (call, timeout) -> {
            throw new AssertionError("nothing here has a use for Fly");
          },
          unused -> Optional.empty());

  @TempDir Path dir;
  private ControlPlane from;
  private ControlPlane to;
  private Shell source;
  private Shell target;
  private Path file;

  @BeforeEach
  void start() {
    from = ControlPlane.embedded(dir.resolve("from"), NO_FLY, (level, message) -> {});
    to = ControlPlane.embedded(dir.resolve("to"), NO_FLY, (level, message) -> {});
    source = new Shell(from.url(), from.token());
    target = new Shell(to.url(), to.token());
    source.time.speed = 50;
    target.time.speed = 50;
    file = dir.resolve("a plane");
  }

  @AfterEach
  void stop() {
    from.close();
    to.close();
  }

  @Test
  void anImportIsUndoneAndTheSourceTakenBack() {
    source.run("freeze shop --reason sale").exits(0);
    source.run("export --dry-run", file).exits(0);
    assertThat(file).doesNotExist();
    assertThat(source.run("resume").exits(0).out()).contains("not halted");

    assertThat(source.run("export", file).exits(0).out()).contains("every secret, unencrypted");
    source.run("unfreeze shop --json").fails(3, "halted");
    assertThat(source.run("status").out()).contains("is halted", "baton import FILE");
    source.run("resume --json").fails(3, "exported");

    target.run("import --dry-run", file).exits(0);
    assertThat(target.run("import --clear").exits(0).out()).contains("nothing to clear");
    assertThat(target.run("import --json", file).exits(0).at("/next")).isEqualTo("baton resume");
    assertThat(target.run("status shop").out()).contains("sale");
    assertThat(target.run("resume --dry-run").exits(0).out()).contains("Would raise");
    target.run("import --clear --dry-run").exits(0);
    assertThat(target.run("import --clear").exits(0).out()).contains("--discard-export");

    assertThat(source.run("resume --discard-export --json").exits(0).at("/raises"))
        .isEqualTo("true");
    source.run("unfreeze shop").exits(0);
    source.run("import --json", file).fails(3, "not_empty");
    assertThat(source.run("audit --json").json().findValuesAsText("action"))
        .containsExactlyInAnyOrder("freeze", "export-halt", "export", "resume", "unfreeze");
  }

  @Test
  void badUsageChangesNothing() throws IOException {
    target.run("import --json").fails(2, "usage");
    target.run("import --json --clear", file).fails(2, "usage");
    target.run("import --json", file).fails(2, "unreadable_file");
    target.run("import --json", dir).fails(2, "unreadable_file");
    target.run("import --json", Files.writeString(file, "notes")).fails(2, "invalid_export");
    source.run("export --json", file).fails(2, "file_exists");
    source.run("export --json", dir).fails(2, "file_exists");
    source.run("run repoint --json", dir).fails(2, "not_adopted");

    source.run("freeze shop --reason sale").exits(0);
    assertThat(file).hasContent("notes");
  }

  @Test
  void whatIsInFlightAtAStandInMovesOnlyWithConsent() {
    source
        .run(
            "capacity request train --project ml --zone us-east4-a --mig gpus --vms 1 --run-for 1h"
                + " --detach")
        .exits(0);
    source.run("export", file).exits(0);

    target.run("import --json", file).fails(3, "provider_switch");

    assertThat(target.run("import --switch-provider", file).exits(0).out())
        .contains("stand-in for Google", "stay behind", "baton credential set");
  }
}
