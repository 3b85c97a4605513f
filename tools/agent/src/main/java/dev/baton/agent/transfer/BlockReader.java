package dev.baton.agent.transfer;

import dev.baton.shared.Hashes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Set;

/** One thread's means of reading a segment block by block. Past a file's end it reads zeros. */
final class BlockReader {
  private static final int CHUNK = 32 * Limits.BLOCK;
  private static final byte[] ZEROS = new byte[Limits.BLOCK];
  private static final ThreadLocal<BlockReader> OWN = ThreadLocal.withInitial(BlockReader::new);

  /** Some processors copy several times more slowly into a buffer that is just off a page. */
  private final ByteBuffer chunk =
      ByteBuffer.allocateDirect(CHUNK + Limits.BLOCK)
          .alignedSlice(Limits.BLOCK)
          .order(ByteOrder.nativeOrder());

  private final LongBuffer longs = chunk.asLongBuffer();
  private final long[] words = new long[Limits.BLOCK / Long.BYTES];
  private final byte[] bytes = new byte[Limits.BLOCK];
  private final MessageDigest sha = Hashes.digest();
  private int at;

  static BlockReader own() {
    return OWN.get();
  }

  /**
   * Opens through each directory in turn, so that no link swapped in meanwhile is followed. A file
   * with another inode counts as gone: if its directory is swapped back, no time will show it.
   */
  static FileChannel open(Path root, Path file, long inode) throws IOException {
    try (DirectoryStream<Path> top = Files.newDirectoryStream(root)) {
      if (!(top instanceof SecureDirectoryStream<Path> secure)) {
        throw new IOException("this system cannot open files without following links");
      }
      return open(secure, file, root.getNameCount(), inode);
    }
  }

  private static FileChannel open(
      SecureDirectoryStream<Path> parent, Path file, int depth, long inode) throws IOException {
    Path name = file.getName(depth);
    if (depth + 1 == file.getNameCount()) {
      BasicFileAttributes found =
          parent
              .getFileAttributeView(name, BasicFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
              .readAttributes();
      // Only the key's text gives the inode.
      if (!String.valueOf(found.fileKey()).endsWith("ino=" + inode + ")")) {
        throw new NoSuchFileException(file.toString());
      }
      return (FileChannel)
          parent.newByteChannel(name, Set.of(StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS));
    }
    try (SecureDirectoryStream<Path> next =
        parent.newDirectoryStream(name, LinkOption.NOFOLLOW_LINKS)) {
      return open(next, file, depth + 1, inode);
    }
  }

  /** Moves to a block. They must be taken in order, from 0. */
  void advance(FileChannel file, int segment, int length, int block) throws IOException {
    int offset = block * Limits.BLOCK;
    at = offset % CHUNK;
    if (at == 0) {
      chunk.clear().limit(Math.min(CHUNK, length - offset));
      Disk.read(file, chunk, (long) segment * Limits.SEGMENT + offset);
      while (chunk.hasRemaining()) {
        chunk.put(ZEROS, 0, Math.min(ZEROS.length, chunk.remaining()));
      }
    }
  }

  long[] words() {
    longs.get(at / Long.BYTES, words);
    return words;
  }

  /** Records the block's hash in a table that has none for it yet. */
  void hash(Table table, int block) {
    int length = table.blockLength(block);
    chunk.get(at, bytes, 0, length);
    if (!Arrays.equals(bytes, 0, length, ZEROS, 0, length)) {
      sha.update(bytes, 0, length);
      table.setHash(block, sha.digest(), 0);
    }
  }

  byte[] copy(int length) {
    byte[] copy = new byte[length];
    chunk.get(at, copy);
    return copy;
  }
}
