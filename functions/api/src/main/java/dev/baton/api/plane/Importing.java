package dev.baton.api.plane;

import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.Halt.Stage;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Key;
import java.util.List;
import java.util.Optional;

/** The target's side of an import. */
record Importing(Platform platform, Stages stages, SecretStore secrets, Blobs blobs) {
  /** Takes the plane one request's worth towards being loaded. */
  void advance(String checksum, String by) {
    Halt halt =
        check(checksum).orElseGet(() -> stages.begin(Stage.STOPPING_TO_IMPORT, by, checksum));
    if (!halt.is(Stage.STOPPING_TO_IMPORT) || !stages.isStill(halt)) {
      return;
    }
    try {
      requireEmpty();
    } catch (Refusal slippedIn) {
      stages.lift(halt);
      throw slippedIn;
    }
    stages.change(halt, halt.enter(Stage.IMPORTING));
  }

  /** Refuses unless this import could begin or go on, and returns its halt if it has begun. */
  Optional<Halt> check(String checksum) {
    Optional<Halt> halt = stages.current();
    if (halt.isEmpty()) {
      requireEmpty();
    } else if (!isImport(halt.get())) {
      throw halt.get().refusal();
    } else if (!checksum.equals(halt.get().export())) {
      throw Refusal.conflict(
          "other_import",
          "another file is being imported here: go on with that one, or undo it with `baton import"
              + " --clear`");
    }
    return halt;
  }

  /** The client has read everything back, and found what its file holds. */
  void complete(String id, String checksum) {
    Halt halt = stages.require(id, Stage.IMPORTING, Stage.IMPORTED);
    if (!checksum.equals(halt.export())) {
      throw Refusal.conflict("mismatch", "that is not the checksum of the file being imported");
    }
    stages.change(halt, halt.enter(Stage.IMPORTED));
    stages.require(id, Stage.IMPORTED);
  }

  /** Refuses unless there is an import to undo, or no halt at all. */
  Optional<Halt> checkClear() {
    Optional<Halt> halt = stages.current();
    if (halt.isPresent() && !isImport(halt.get()) && !halt.get().is(Stage.CLEARING)) {
      throw halt.get().refusal();
    }
    return halt;
  }

  /** Takes the plane one request's worth towards being empty again. */
  void clear() {
    Halt halt = checkClear().orElse(null);
    if (halt == null) {
      return;
    }
    if (halt.is(Stage.STOPPING_TO_IMPORT)) {
      stages.lift(halt);
    } else if (!halt.is(Stage.CLEARING)) {
      stages.change(halt, halt.enter(Stage.CLEARING));
    } else if (stages.isDrained(halt) && deleteSome(halt)) {
      stages.lift(halt);
    }
  }

  /** Returns whether nothing is left. */
  private boolean deleteSome(Halt halt) {
    List<String> names = Cargo.secretNames(secrets);
    names.stream().limit(Cargo.SECRETS_A_CALL).forEach(secrets::delete);
    List<String> keys = blobKeys(Blobs.MAX_PAGE);
    blobs.delete(keys);
    if (!names.isEmpty() || !keys.isEmpty()) {
      return false;
    }
    Optional<Key> last = new Scan(platform).visit(halt.cursor(), this::delete);
    last.ifPresent(key -> stages.change(halt, halt.past(key)));
    return last.isEmpty();
  }

  private boolean delete(Item item) {
    if (CarriedItem.isImported(item) || fills(item.key())) {
      platform.store().delete(item.key(), item.version());
    }
    return true;
  }

  private void requireEmpty() {
    Optional<String> held =
        new Scan(platform)
            .first(Importing::fills)
            .map(item -> "the item " + Names.quote(item.key().toString()))
            .or(
                () ->
                    Cargo.secretNames(secrets).stream()
                        .findFirst()
                        .map(name -> "the secret " + name))
            .or(() -> blobKeys(1).stream().findFirst().map(key -> "the blob " + key));
    if (held.isPresent()) {
      throw Refusal.conflict(
          "not_empty",
          "an import needs a control plane that has not been used, and this one holds "
              + held.get()
              + ": check BATON_URL, or set up a new one");
    }
  }

  private List<String> blobKeys(int limit) {
    return Cargo.BLOB_FOLDERS.stream()
        .flatMap(it -> blobs.list(it, null, limit).items().stream())
        .toList();
  }

  /** Whether no empty plane has such an item. */
  private static boolean fills(Key key) {
    return Cargo.holds(key) && !Cargo.merges(key);
  }

  private static boolean isImport(Halt halt) {
    return halt.is(Stage.STOPPING_TO_IMPORT, Stage.IMPORTING, Stage.IMPORTED);
  }
}
