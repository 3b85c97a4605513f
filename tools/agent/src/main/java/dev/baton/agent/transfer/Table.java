package dev.baton.agent.transfer;

import dev.baton.shared.Hashes;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The hash and the place of each block of a segment. A block of zeros is in blob 0, which does not
 * exist, and its hash is zeros. A table is stored whole, or as a patch on one that is.
 */
final class Table {
  final int length;
  final byte[] hashes;
  final int[] blobs;
  final int[] offsets;
  private final BitSet patched = new BitSet();
  private @Nullable Ref whole;

  Table(int length) {
    this.length = length;
    blobs = new int[Limits.blocks(length)];
    offsets = new int[blobs.length];
    hashes = new byte[blobs.length * Digest.BYTES];
  }

  static Table load(Entry file, int number, Function<Ref, byte[]> pieces) {
    Table table = new Table(Limits.segmentLength(file.size(), number));
    Ref ref = file.segments().get(number).table();
    if (ref != null) {
      table.read(ref, pieces, true);
    }
    return table;
  }

  private void read(Ref ref, Function<Ref, byte[]> pieces, boolean mayBePatch) {
    In in = new In(pieces.apply(ref));
    if (!in.flag()) {
      whole = ref;
      in.raw(hashes, 0, hashes.length);
      for (int block = 0; block < blobs.length; block++) {
        blobs[block] = in.i32();
        offsets[block] = in.upTo(Limits.BLOB);
      }
      return;
    }
    if (!mayBePatch) {
      throw TransferException.badManifest("has a patch on a patch");
    }
    read(Ref.read(in), pieces, false);
    while (in.hasMore()) {
      int block = in.upTo(blobs.length - 1);
      patched.set(block);
      in.raw(hashes, block * Digest.BYTES, Digest.BYTES);
      blobs[block] = in.i32();
      offsets[block] = in.upTo(Limits.BLOB);
    }
  }

  int blockLength(int block) {
    return Math.min(Limits.BLOCK, length - block * Limits.BLOCK);
  }

  boolean sameBlock(int block, Table other) {
    int from = block * Digest.BYTES;
    int to = from + Digest.BYTES;
    return block < other.blobs.length && Arrays.equals(hashes, from, to, other.hashes, from, to);
  }

  /** Whether the block's hash says that it is zeros. */
  boolean isZero(int block) {
    for (int i = block * Digest.BYTES; i < (block + 1) * Digest.BYTES; i++) {
      if (hashes[i] != 0) {
        return false;
      }
    }
    return true;
  }

  void setHash(int block, byte[] source, int offset) {
    System.arraycopy(source, offset, hashes, block * Digest.BYTES, Digest.BYTES);
  }

  Digest digest() {
    MessageDigest sha = Hashes.digest();
    sha.update(new Out(4).i32(length).toBytes());
    return Digest.finish(sha, hashes);
  }

  /** Makes this a patch on what {@code base} is stored as, if few blocks differ from that. */
  void patchOn(Table base, BitSet differing, Set<Integer> retired) {
    patched.or(base.patched);
    patched.or(differing);
    Ref parent = base.whole;
    if (parent != null
        && base.length == length
        && !retired.contains(parent.blob())
        && patched.cardinality() * 4 <= blobs.length) {
      whole = parent;
    }
  }

  /** Stores the table, once every block has its place. */
  Segment store(Digest digest, Function<byte[], Ref> pieces) {
    Map<Integer, Integer> bytes = new TreeMap<>();
    int run = 0;
    for (int block = 0; block < blobs.length; block++) {
      run += blockLength(block);
      if (block + 1 == blobs.length || blobs[block + 1] != blobs[block]) {
        bytes.merge(blobs[block], run, Integer::sum);
        run = 0;
      }
    }
    bytes.remove(0);
    if (bytes.isEmpty()) {
      return new Segment(digest, null, List.of());
    }
    Ref ref = pieces.apply(encode());
    bytes.merge(ref.blob(), ref.length(), Integer::sum);
    if (whole != null) {
      bytes.merge(whole.blob(), whole.length(), Integer::sum);
    }
    List<Segment.Use> uses = new ArrayList<>(bytes.size());
    bytes.forEach((blob, used) -> uses.add(new Segment.Use(blob, used)));
    return new Segment(digest, ref, uses);
  }

  private byte[] encode() {
    Out out = new Out().flag(whole != null);
    if (whole == null) {
      out.raw(hashes);
      for (int block = 0; block < blobs.length; block++) {
        out.i32(blobs[block]).i32(offsets[block]);
      }
    } else {
      whole.write(out);
      for (int block = patched.nextSetBit(0); block >= 0; block = patched.nextSetBit(block + 1)) {
        out.i32(block)
            .raw(hashes, block * Digest.BYTES, Digest.BYTES)
            .i32(blobs[block])
            .i32(offsets[block]);
      }
    }
    return out.toBytes();
  }
}
