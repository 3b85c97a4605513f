package dev.baton.agent.transfer;

import dev.baton.shared.Hashes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Builds a manifest: packs new blocks, tables and pages, and adds up what is used of each pack. */
final class Packer {
  private static final int PAGE_BYTES = 64 << 10;

  private final Outbox outbox;
  private final Index index;
  private final Set<Integer> retired;
  private final Map<Integer, Manifest.Pack> packs;
  private final Map<String, Integer> resumed = new HashMap<>();
  private final Map<String, Ref> basePages = new HashMap<>();
  private final Map<Integer, Long> live = new HashMap<>();
  private final List<Manifest.Page> pages = new ArrayList<>();
  private final MessageDigest content = Hashes.digest();
  private final Out page = new Out();
  private final Open data = new Open(false);
  private final Open tables = new Open(true);
  private int lastId;
  private int entries;
  private long bytes;

  Packer(Manifest base, Set<Integer> retired, Outbox outbox, Index index) {
    this.outbox = outbox;
    this.index = index;
    this.retired = retired;
    packs = new HashMap<>(base.packs());
    lastId = packs.isEmpty() ? 0 : base.packs().lastKey();
    base.pages().forEach(it -> basePages.put(it.digest().hex(), it.ref()));
  }

  Segment place(Scanner.Scan scan) throws IOException {
    if (scan.same() != null) {
      return scan.same();
    }
    Table table = scan.table();
    for (Map.Entry<Integer, byte[]> unplaced : scan.unplaced().entrySet()) {
      int block = unplaced.getKey();
      Sent.Place place = outbox.sent.find(table, block);
      if (place == null) {
        table.offsets[block] = data.add(unplaced.getValue());
        table.blobs[block] = data.id;
        data.blocks.raw(table.hashes, block * Digest.BYTES, Digest.BYTES).i32(table.offsets[block]);
      } else {
        table.offsets[block] = place.offset();
        table.blobs[block] =
            resumed.computeIfAbsent(place.blob().name(), unused -> adopt(place.blob()));
      }
    }
    return table.store(scan.digest(), this::addPiece);
  }

  /** A page ends at keys picked by their hash, so that an insertion disturbs no other page. */
  void add(Entry entry) {
    entries++;
    bytes += entry.size();
    content.update(entry.content());
    for (Segment segment : entry.segments()) {
      for (Segment.Use use : segment.uses()) {
        live.merge(use.blob(), (long) use.bytes(), Long::sum);
      }
    }
    entry.write(page);
    if ((entry.key().hashCode() * 0x9e3779b9) >>> 26 == 0 || page.size() >= PAGE_BYTES) {
      endPage();
    }
  }

  Manifest finish(boolean consistent) throws IOException {
    endPage();
    data.seal();
    tables.seal();
    SortedMap<Integer, Manifest.Pack> used = new TreeMap<>();
    live.forEach(
        (id, needed) -> {
          Manifest.Pack pack = packs.get(id);
          if (pack == null) {
            throw TransferException.badManifest("refers to a blob that it does not name");
          }
          used.put(
              id,
              new Manifest.Pack(
                  pack.name(), pack.index(), pack.size(), (int) Math.min(needed, pack.size())));
        });
    return new Manifest(
        consistent, Digest.finish(content, new byte[0]), bytes, entries, used, pages);
  }

  private int adopt(Sent.Blob blob) {
    packs.put(++lastId, new Manifest.Pack(blob.name(), false, blob.size(), 0));
    return lastId;
  }

  private void endPage() {
    if (page.size() > 0) {
      byte[] encoded = page.toBytes();
      page.clear();
      Digest digest = Digest.of(encoded);
      Ref ref = basePages.get(digest.hex());
      if (ref == null || retired.contains(ref.blob())) {
        ref = addPiece(encoded);
      }
      live.merge(ref.blob(), (long) ref.length(), Long::sum);
      pages.add(new Manifest.Page(digest, ref));
    }
  }

  private Ref addPiece(byte[] piece) {
    try {
      int offset = tables.add(piece);
      return new Ref(tables.id, offset, piece.length, Out.crc(piece));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The pack that is being filled. It has its number at once, and its name when it is sealed. */
  private final class Open {
    final Out blocks = new Out();
    int id;
    private final boolean isIndex;
    private final List<byte[]> parts = new ArrayList<>();
    private int size;

    Open(boolean isIndex) {
      this.isIndex = isIndex;
    }

    int add(byte[] part) throws IOException {
      if (size + part.length > Limits.PACK) {
        seal();
      }
      if (size == 0) {
        id = ++lastId;
      }
      parts.add(part);
      size += part.length;
      return size - part.length;
    }

    void seal() throws IOException {
      if (size > 0) {
        byte[] blob = new byte[size];
        parts.forEach(ByteBuffer.wrap(blob)::put);
        parts.clear();
        String name = outbox.add(blob, blocks.toBytes());
        if (isIndex) {
          index.keep(name, blob);
        }
        packs.put(id, new Manifest.Pack(name, isIndex, size, 0));
        blocks.clear();
        size = 0;
      }
    }
  }
}
