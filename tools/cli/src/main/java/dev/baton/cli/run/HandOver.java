package dev.baton.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.client.Follower;
import dev.baton.cli.folder.Disk;
import dev.baton.cli.folder.Home;
import dev.baton.cli.folder.LocalState;
import dev.baton.cli.folder.Pointer;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.shared.Json;
import dev.baton.terraform.contract.file.Parts;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;

/**
 * A folder's part in an adoption that has started. The folder has its state, in place or set aside,
 * until the operation has succeeded and Baton's copy can no longer be taken back.
 */
record HandOver(Attempts attempts, Home home, String name) {
  Exit from(JsonNode operation, LocalState local, LocalState.Print print, List<Parcel> parcels) {
    String id = Text.of(operation, "id");
    if (Lookup.hasSucceeded(operation)) {
      throw new Failure(
          Exit.REFUSED,
          "key_reused",
          "that key belongs to " + id + ", which has ended: use a new key");
    }
    try {
      local.announce(name);
      attempts.upload(name, operation, parcels);
      Follower follower = attempts.follower(operation);
      if (attempts.start().detaches()) {
        return follower.report();
      }
      JsonNode now = follower.await(attempts.deadline(), HandOver::isDue);
      if (!isDue(now) && !Lookup.hasSucceeded(now)) {
        return follower.conclude();
      }
      if (!local.matches(print)) {
        throw changed(id, local);
      }
      return complete(follower, id, local, print);
    } catch (Parts.Mismatch e) {
      throw changed(id, local);
    } catch (IOException e) {
      throw stuck(e);
    }
  }

  /** Takes a state that has just been found equal to Baton's copy. */
  Exit complete(Follower follower, String id, LocalState local, LocalState.Print print)
      throws IOException {
    point(id);
    local.setAside();
    if (!local.matches(print)) {
      throw changed(id, local);
    }
    JsonNode end = confirm(follower, id);
    if (Lookup.isUndone(end)) {
      takeBack(local);
    } else if (Lookup.hasSucceeded(end)) {
      discard(local, print);
    }
    return conclude(follower, end);
  }

  JsonNode confirm(Follower follower, String id) {
    Call call =
        Call.post(Call.runPath(name) + "/confirmation", Json.object().put("operation", id), "id");
    try {
      // It is refused only if the operation is being undone, which following it shows.
      Lookup.unless("not_handing_over", () -> attempts.api().send(call, attempts.deadline()));
    } catch (Failure failure) {
      throw Attempts.unfinished(failure);
    }
    return follower.await(attempts.deadline());
  }

  Exit conclude(Follower follower, JsonNode end) throws IOException {
    Exit exit = follower.conclude();
    if (Lookup.hasSucceeded(end)) {
      attempts.session().output().note(home.nextSteps());
    }
    return exit;
  }

  void point(String id) throws IOException {
    Pointer pointer = new Pointer(attempts.session().endpoint().url(), name, id);
    if (!Pointer.in(home.folder()).equals(Optional.of(pointer))) {
      pointer.write(home.folder());
    }
  }

  void takeBack(LocalState local) throws IOException {
    local.putBack();
    Pointer.remove(home.folder());
  }

  void discard(LocalState local, LocalState.Print adopted) throws IOException {
    if (!local.discard(adopted)) {
      throw new Failure(
          Exit.FAILED,
          "state_changed",
          ("%s is adopted, but the state in %s has changed since, so nothing was removed. Compare"
                  + " it with `baton run pull %s`; `baton run push` uploads a newer one.")
              .formatted(name, local.path(), name));
    }
    if (Files.exists(home.state())) {
      attempts
          .session()
          .output()
          .warn(
              ("A Terraform that started before the hand-over has made a new, empty %s. Stop it, or"
                      + " it may make everything anew.")
                  .formatted(home.state()));
    }
  }

  private static boolean isDue(JsonNode operation) {
    return !Lookup.hasEnded(operation) && Text.of(operation, "step").equals("hand-over");
  }

  private Failure changed(String id, LocalState local) {
    attempts.abort(id);
    try {
      takeBack(local);
    } catch (IOException e) {
      return stuck(e);
    }
    return new Failure(
        Exit.REFUSED,
        "state_changed",
        home.state()
            + " or its backup changed during the adoption. Nothing was adopted or removed: run"
            + " this again once nothing else is at work on it.");
  }

  static Failure stuck(IOException e) {
    return Attempts.unfinished(
        new Failure(
            Exit.FAILED, "io", "the folder cannot hand its state over: " + Disk.explain(e)));
  }
}
