package dev.baton.export;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.CarriedItem;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** Halts a control plane, and writes all that it holds to a file. */
public record Exporter(Remote remote, Path file) {
  private static final int TRIES = 3;

  /** Refuses as {@link #run} would before it halts anything, and returns the plane's state. */
  public JsonNode check() {
    JsonNode plane = new Plane(remote).rehearse("export", Json.object());
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isOfHalt(plane.at("/halt/id").asText())) {
      throw Refusal.invalid("file_exists", file + " exists: give another name, or remove it");
    }
    if (!Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
      throw Refusal.invalid(
          "unwritable_file", "cannot write " + file + ": there is no such folder");
    }
    return plane;
  }

  /** It may be killed at any instant, and run again. */
  public Summary run() {
    check();
    try (Draft draft = Draft.beside(file)) {
      for (int tries = 1; tries <= TRIES; tries++) {
        JsonNode plane = new Plane(remote).until("export", Json.object(), "exporting", "exported");
        Header header = Header.of(plane);
        Hold hold = new Hold(remote, header.halt());
        remote.say("The control plane is halted. Reading it");
        draft.begin(header);
        if (copy(hold, draft)) {
          Summary summary = draft.tallies().summary(header);
          hold.complete("exported", summary);
          draft.publish(summary);
          return summary;
        }
        remote.say("It changed while it was read");
      }
    } catch (UncheckedIOException e) {
      throw new Unfinished(
          "unwritable_file",
          "cannot write " + file + ": " + Draft.reason(requireNonNull(e.getCause())));
    }
    throw new Unfinished(
        "not_still",
        "the control plane keeps changing although it is halted, so nothing was written");
  }

  /**
   * Returns whether the draft is a cut of one instant, as it is if no item or secret has changed
   * between the first reading and the second. Versions are compared too, so no change can hide.
   */
  private boolean copy(Hold hold, Draft draft) {
    Tally before = new Tally();
    AtomicBoolean acting = new AtomicBoolean();
    hold.items(
        json -> {
          note(json, before);
          if (isActing(json)) {
            acting.set(true);
          } else {
            draft.add(CarriedItem.from(json));
          }
        });
    if (acting.get()) {
      return false;
    }
    hold.secrets(draft::add);
    hold.blobs((key, url) -> draft.add(key, out -> remote.download(url, out)));

    remote.say("Reading it again, to prove that nothing has changed");
    Tally after = new Tally();
    Tally secrets = new Tally();
    hold.secrets(secret -> secrets.add(secret.checksum()));
    hold.items(json -> note(json, after));
    return before.matches(after) && secrets.matches(draft.tallies().secrets);
  }

  private static void note(JsonNode json, Tally tally) {
    if (!Cargo.isAudit(CarriedItem.keyFrom(json))) {
      tally.add(Hashes.sha256(Json.canonical(json)));
    }
  }

  private static boolean isActing(JsonNode json) {
    return Json.read(json, CarriedItem.class)
        .running()
        .filter(run -> run.turn().parkedBy().isEmpty())
        .isPresent();
  }

  /** Only an earlier file of the very same export is replaced. */
  private boolean isOfHalt(String halt) {
    try (ExportFile earlier = ExportFile.open(file)) {
      return earlier.header().halt().equals(halt);
    } catch (Refusal foreign) {
      return false;
    }
  }
}
