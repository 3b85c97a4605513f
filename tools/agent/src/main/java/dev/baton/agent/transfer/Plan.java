package dev.baton.agent.transfer;

import dev.baton.shared.Hashes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The blocks that a restore must fetch, grouped by blob so that each is fetched once. The groups
 * are linked lists in a scratch file, whose records each name a file and some of its blocks.
 */
final class Plan implements Closeable {
  private static final int LINK = Long.BYTES + Integer.BYTES;

  private final Job job;
  private final FileChannel scratch;
  private final SortedMap<Integer, Long> newest = new TreeMap<>();
  private final AtomicLong written = new AtomicLong();
  private final AtomicLong fetched = new AtomicLong();
  private long end;
  private long bytes;
  private long growth;

  Plan(Job job) throws IOException {
    this.job = job;
    scratch = Disk.openOrCreate(job.state.resolve("plan"));
    Files.delete(job.state.resolve("plan"));
  }

  static FileChannel openToWrite(Path path) throws IOException {
    return FileChannel.open(path, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
  }

  synchronized void add(Map<Integer, Out> byBlob, long moreBytes, long moreGrowth)
      throws IOException {
    for (Map.Entry<Integer, Out> group : byBlob.entrySet()) {
      byte[] blocks = group.getValue().toBytes();
      Out record =
          new Out(LINK + blocks.length)
              .i64(newest.getOrDefault(group.getKey(), -1L))
              .i32(blocks.length)
              .raw(blocks);
      Disk.write(scratch, ByteBuffer.wrap(record.toBytes()), end);
      newest.put(group.getKey(), end);
      end += record.size();
    }
    bytes += moreBytes;
    growth += moreGrowth;
  }

  /** Returns the bytes downloaded. Nothing may be added any more. */
  long fetch(Manifest manifest) {
    job.needRoom(job.root, growth);
    job.store.willGet(newest.keySet().stream().map(id -> manifest.pack(id).name()).toList());
    Deque<Future<?>> tasks = new ArrayDeque<>();
    job.alsoCheck(() -> job.watcher.progress(written.get(), bytes - written.get()));
    newest.forEach(
        (id, first) -> tasks.add(job.network.submit(() -> apply(manifest.pack(id).name(), first))));
    job.drain(tasks, 0);
    job.alsoCheck(() -> {});
    job.watcher.progress(bytes, 0);
    return fetched.get();
  }

  private long apply(String name, long first) throws IOException {
    byte[] blob = job.fetch(name);
    long position = first;
    while (position >= 0) {
      In link = new In(Disk.read(scratch, position, LINK));
      long previous = link.i64();
      In blocks = new In(Disk.read(scratch, position + LINK, link.i32()));
      try (FileChannel file = openToWrite(RawPaths.resolve(job.root, blocks.text(Limits.PATH)))) {
        write(name, blob, blocks, file);
      }
      position = previous;
    }
    return fetched.addAndGet(blob.length);
  }

  /** Checks each block. Neighbours are written together, up to a size that stays in the cache. */
  private void write(String name, byte[] blob, In blocks, FileChannel file) throws IOException {
    MessageDigest sha = Hashes.digest();
    long runPosition = 0;
    int runOffset = 0;
    int run = 0;
    while (blocks.hasMore()) {
      long position = blocks.i64();
      int offset = blocks.i32();
      int length = blocks.i32();
      if (offset + length > blob.length) {
        throw BlobNames.corrupt(name);
      }
      sha.update(blob, offset, length);
      if (!Digest.read(new In(sha.digest())).same(Digest.read(blocks))) {
        throw BlobNames.corrupt(name);
      }
      if (position != runPosition + run || offset != runOffset + run || run >= 32 * Limits.BLOCK) {
        Disk.write(file, ByteBuffer.wrap(blob, runOffset, run), runPosition);
        runPosition = position;
        runOffset = offset;
        run = 0;
      }
      run += length;
      written.addAndGet(length);
    }
    Disk.write(file, ByteBuffer.wrap(blob, runOffset, run), runPosition);
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }
}
