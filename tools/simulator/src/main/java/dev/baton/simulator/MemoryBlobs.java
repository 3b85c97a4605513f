package dev.baton.simulator;

import dev.baton.shared.Page;
import dev.baton.shared.blob.BlobException;
import dev.baton.shared.blob.BlobKeys;
import dev.baton.shared.blob.Blobs;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for the blob store: in memory, and behind the wire. Its URLs lead nowhere, so a
 * stand-in agent uses {@link #put}, {@link #get} and {@link #contains}, which meet no fault.
 */
public final class MemoryBlobs implements Blobs {
  private final Wire wire;
  private final NavigableMap<String, byte[]> blobs = new TreeMap<>();

  public MemoryBlobs(Wire wire) {
    this.wire = wire;
  }

  /** The key that one of this store's URLs stands for. */
  public static String keyOf(URI url) {
    return url.getPath().substring(1);
  }

  public void put(String key, byte[] bytes) {
    blobs.put(BlobKeys.check(key), bytes.clone());
  }

  public Optional<byte[]> get(String key) {
    return Optional.ofNullable(blobs.get(key)).map(byte[]::clone);
  }

  public boolean contains(String key) {
    return blobs.containsKey(key);
  }

  public List<String> keys() {
    return List.copyOf(blobs.keySet());
  }

  @Override
  public URI uploadUrl(String key, Duration life) {
    return URI.create("memory://upload/" + BlobKeys.check(key));
  }

  @Override
  public URI downloadUrl(String key, Duration life) {
    return URI.create("memory://download/" + BlobKeys.check(key));
  }

  @Override
  public Optional<byte[]> read(String key, int maxBytes) {
    BlobKeys.check(key);
    Optional<byte[]> found =
        call(Call.Port.STORE_READ, "get blob " + key, () -> Optional.ofNullable(blobs.get(key)));
    if (found.isPresent() && found.get().length > maxBytes) {
      throw BlobKeys.tooLarge(key, maxBytes);
    }
    return found.map(byte[]::clone);
  }

  @Override
  public void write(String key, byte[] bytes) {
    BlobKeys.check(key);
    call(Call.Port.STORE_WRITE, "put blob " + key, () -> blobs.put(key, bytes.clone()) == null);
  }

  @Override
  public Page<String> list(String prefix, @Nullable String after, int limit) {
    BlobKeys.checkListing(prefix, limit);
    return call(
        Call.Port.STORE_READ,
        "list blobs " + prefix,
        () ->
            BlobKeys.page(
                blobs.tailMap(prefix, true).keySet().stream()
                    .takeWhile(key -> key.startsWith(prefix))
                    .filter(key -> after == null || key.compareTo(after) > 0),
                limit));
  }

  @Override
  public void delete(List<String> keys) {
    Set<String> doomed = keys.stream().map(BlobKeys::check).collect(Collectors.toSet());
    if (!doomed.isEmpty()) {
      call(
          Call.Port.STORE_WRITE,
          "delete " + doomed.size() + " blobs",
          () -> blobs.keySet().removeAll(doomed));
    }
  }

  private <T> T call(Call.Port port, String what, Supplier<T> action) {
    return wire.call(
        port,
        what,
        "",
        Service.quiet(action, () -> new BlobException("the blob store did not answer")));
  }
}
