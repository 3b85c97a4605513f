package dev.baton.agent.linux;

import static dev.baton.bundle.contract.task.Finding.State.ABSENT;
import static dev.baton.bundle.contract.task.Finding.State.CURRENT;
import static dev.baton.bundle.contract.task.Finding.State.DRIFTED;
import static dev.baton.bundle.contract.task.Finding.State.FAILED;
import static dev.baton.bundle.contract.task.Finding.State.FOREIGN;
import static dev.baton.bundle.contract.task.Finding.State.SKIPPED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bundle.contract.model.Spec;
import dev.baton.bundle.contract.task.Remove;
import dev.baton.bundle.contract.task.Wanted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Test;

/** Real files and directories. */
class PlacesTest extends OnABox {
  @Test
  void thingsAreMadeRepairedAndRemovedButTheirParentsStay() throws IOException {
    Wanted directory = directory("a/b/it's");
    Wanted file = file("a/b/it's/conf", "café\n");
    Path path = temp.resolve("a/b/it's/conf");
    expect(converge(directory, file), CURRENT, CURRENT);
    assertThat(presence(directory).get(0).byHand()).endsWith("/a/b/it'\\''s'");

    Files.move(
        Files.writeString(temp.resolve("saved"), "edited"), path, StandardCopyOption.ATOMIC_MOVE);
    expect(survey(file), DRIFTED, "content");
    expect(converge(file), CURRENT);
    assertThat(path).usingCharset(UTF_8).hasContent("café\n");
    Files.setAttribute(path, "unix:mode", 0666);
    expect(survey(file), DRIFTED, "0666, not 0640");

    expect(remove(file, directory), ABSENT, ABSENT);
    assertThat(temp.resolve("a/b")).isEmptyDirectory();
  }

  @Test
  void whatWasThereBeforeIsTakenOnlyByAdoption() throws IOException {
    Files.writeString(temp.resolve("f"), "theirs");
    Wanted file = file("f", "ours");

    expect(converge(file, file("g", "")), FOREIGN, SKIPPED);
    expect(remove(file), FOREIGN);
    assertThat(temp.resolve("f")).hasContent("theirs");

    Wanted adopting = new Wanted(file.thing(), file.spec(), "", null, true);
    expect(survey(adopting), FOREIGN);
    expect(converge(adopting), CURRENT);
    assertThat(temp.resolve("f")).hasContent("ours");
    expect(converge(file("f", "another's")), FOREIGN, "belongs to b/file");
  }

  @Test
  void aDirectoryPutInThePlaceOfOursIsForeignEvenWithTheSameInode() throws IOException {
    Wanted marked = directory("d");
    converge(marked);
    Files.delete(temp.resolve("d"));
    Files.createDirectory(temp.resolve("d"));

    expect(remove(marked), FOREIGN);
    assertThat(temp.resolve("d")).exists();
  }

  @Test
  void aCrashBetweenTheRenameAndItsRecordLeavesTheThingOurs() throws IOException {
    Wanted file = file("f", "");
    converge(file);
    stop();
    Path entry = home().resolve("ledger/" + file.thing().uid() + ".json");
    assertThat(entry).content().contains("\"placed\":true");
    Files.writeString(
        entry, Files.readString(entry).replace("\"placed\":true", "\"placed\":false"));

    expect(survey(file), CURRENT);
  }

  @Test
  void removalFollowsNoLinkInsideAtOrAboveItsPath() throws IOException {
    Path precious =
        Files.writeString(Files.createDirectory(temp.resolve("other")).resolve("f"), "keep");
    Wanted directory = directory("d");
    Wanted at = file("at", "");
    Wanted below = file("p/f", "");
    converge(directory, at, below);
    Files.createSymbolicLink(temp.resolve("d/link"), precious.getParent());
    Files.delete(temp.resolve("at"));
    Files.createSymbolicLink(temp.resolve("at"), precious);
    Files.move(temp.resolve("p"), temp.resolve("q"));
    Files.createSymbolicLink(temp.resolve("p"), precious.getParent());

    expect(converge(new Wanted(at.thing(), at.spec(), "", null, true)), FOREIGN, "symbolic link");
    expect(remove(directory, at, below), ABSENT, FOREIGN, FOREIGN);
    assertThat(precious).hasContent("keep");
  }

  @Test
  void aParentThatWasALinkAllAlongIsFine() throws IOException {
    Files.createSymbolicLink(temp.resolve("link"), Files.createDirectory(temp.resolve("real")));
    Wanted file = file("link/f", "");

    expect(converge(file), CURRENT);
    expect(remove(file), ABSENT);
    assertThat(temp.resolve("real")).isEmptyDirectory();
  }

  @Test
  void aDirectoryStaysWhileItHoldsAnotherThingOrTheAgent() {
    Wanted directory = directory("d");
    Wanted file = file("d/f", "");
    Wanted box = directory("box");
    converge(directory, file, new Wanted(box.thing(), box.spec(), "", null, true));

    expect(remove(directory), FAILED, "holds b/file");
    expect(
        findings(issue(Remove.TYPE, new Remove(things(directory), things(file)))), FAILED, FAILED);
    expect(remove(box), FAILED, "agent's own directory");
    expect(converge(file("box/agent/ledger/x.json", "")), FAILED, "agent's own directory");
    assertThat(temp.resolve("d/f")).exists();
  }

  @Test
  void aProbeThatFailsIsNotAbsenceAndWhatItNeedsStays() throws IOException {
    Wanted needed = file("needed", "");
    Wanted file = wanted(new Spec.File(temp + "/p/f", "", 0600), null, needed);
    converge(needed, file);
    Files.move(temp.resolve("p"), temp.resolve("q"));
    Files.createSymbolicLink(temp.resolve("p"), temp.resolve("p"));

    expect(remove(file, needed), FAILED, SKIPPED);
  }

  @Test
  void whatIsForgottenStaysAndIsForeignFromThenOn() throws IOException {
    Wanted directory = directory("d");
    converge(directory);

    expect(forget(directory), ABSENT);

    expect(survey(directory), FOREIGN);
    assertThat(Marks.read(temp.resolve("d"))).isEmpty();
  }
}
