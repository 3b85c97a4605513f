package dev.baton.agent.transfer;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Future;

/**
 * Makes files durable: a few side by side, so that they share the journal's commits, and many by
 * flushing their whole file system once.
 */
final class Flusher {
  private static final int FEW = 1000;

  private final Job job;
  private final Set<Path> paths = new LinkedHashSet<>();
  private boolean many;

  Flusher(Job job) {
    this.job = job;
  }

  void add(Path path) {
    many |= paths.size() >= FEW;
    if (!many) {
      paths.add(path);
    }
  }

  void flush() throws IOException {
    if (many && flushFileSystem()) {
      return;
    }
    Deque<Future<?>> tasks = new ArrayDeque<>();
    if (many) {
      Walk.over(
          job,
          (key, path, stat) -> {
            if (!stat.isSymlink()) {
              tasks.add(job.disks.submit(() -> force(path)));
              job.drain(tasks, FEW);
            }
          });
    } else {
      paths.forEach(path -> tasks.add(job.disks.submit(() -> force(path))));
    }
    job.drain(tasks, 0);
  }

  /** Java cannot call syncfs. Returns false if the program that can is missing or fails. */
  private boolean flushFileSystem() {
    Process sync;
    try {
      sync =
          new ProcessBuilder("sync", "-f", job.root.toString())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException e) {
      return false;
    }
    return job.await(sync.onExit()).exitValue() == 0;
  }

  private static Path force(Path path) throws IOException {
    try (FileChannel channel =
        FileChannel.open(path, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS)) {
      channel.force(true);
    }
    return path;
  }
}
