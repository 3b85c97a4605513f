package dev.baton.export;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.plane.CarriedSecret;
import dev.baton.shared.store.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sends what a file holds to a plane, in portions. */
final class Loader implements ExportFile.Visitor {
  /** The items that the plane has taken. */
  final Tally taken = new Tally();

  /** Where the plane has kept an item of its own. */
  final List<Key> kept = new ArrayList<>();

  private final Hold hold;
  private final List<CarriedItem> items = new ArrayList<>();
  private final List<CarriedSecret> secrets = new ArrayList<>();
  private final Map<String, ExportFile.Blob> blobs = new TreeMap<>();
  private int bytes;

  Loader(Hold hold) {
    this.hold = hold;
  }

  @Override
  public void item(CarriedItem item) {
    if (items.size() == Cargo.ITEMS_A_WRITE || bytes + item.bytes() > Cargo.PAGE_BYTES) {
      sendItems();
    }
    items.add(item);
    bytes += item.bytes();
  }

  @Override
  public void secret(CarriedSecret secret) {
    secrets.add(secret);
    if (secrets.size() == Cargo.SECRETS_A_CALL) {
      sendSecrets();
    }
  }

  @Override
  public void blob(ExportFile.Blob blob) {
    blobs.put(blob.key(), blob);
    if (blobs.size() == Cargo.LINKS_A_CALL) {
      sendBlobs();
    }
  }

  void finish() {
    sendItems();
    sendSecrets();
    sendBlobs();
  }

  private void sendItems() {
    Set<Key> own = items.isEmpty() ? Set.of() : hold.put(items);
    for (CarriedItem item : items) {
      if (own.contains(item.key())) {
        kept.add(item.key());
      } else {
        taken.add(item.checksum());
      }
    }
    items.clear();
    bytes = 0;
  }

  private void sendSecrets() {
    if (!secrets.isEmpty()) {
      hold.putSecrets(secrets);
    }
    secrets.clear();
  }

  private void sendBlobs() {
    hold.carry(
        List.copyOf(blobs.keySet()),
        true,
        (key, url) -> {
          ExportFile.Blob blob = requireNonNull(blobs.get(key));
          hold.remote().upload(url, blob.bytes(), blob.content().get());
        });
    blobs.clear();
  }
}
