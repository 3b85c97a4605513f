package dev.baton.agent.transfer;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.util.concurrent.TimeUnit;

/** Ends a restore: sets owners, times and modes, hashes what is there, and makes it durable. */
final class Finisher {
  private final Job job;
  private final boolean root;

  Finisher(Job job) throws IOException {
    this.job = job;
    this.root = Kernel.isRoot();
  }

  Digest run(String name, Listing listing) throws IOException {
    MessageDigest content = Hashes.digest();
    Flusher flusher = new Flusher(job);
    long settled = 0;
    try (Ledger ledger = new Ledger(job.state);
        Ledger.Draft draft = new Ledger.Draft(job.state)) {
      for (Entry entry = listing.next(); entry != null; entry = listing.next()) {
        job.check();
        Path path = RawPaths.resolve(job.root, entry.key());
        Stat stat = entry.type() == Entry.Type.HARD_LINK ? Stat.of(path) : dress(entry, path);
        Ledger.Line line = ledger.find(entry.key());
        if (line == null || !ledger.durable || !line.vouchesFor(stat)) {
          flusher.add(stat.isSymlink() ? requireNonNull(path.getParent()) : path);
          settled = Math.max(settled, stat.settled());
        }
        String target =
            stat.isSymlink() ? RawPaths.bytes(Files.readSymbolicLink(path)) : entry.target();
        Entry actual = Entry.of(entry.key(), entry.type(), stat, target, entry.segments());
        if (actual.size() != entry.size()) {
          throw Capture.changed(entry.key());
        }
        content.update(actual.content());
        draft.add(stat, true, root ? actual : actual.ownedLike(entry));
      }
      flusher.flush();
      job.settle(settled);
      draft.commit(name, true);
    }
    return Digest.finish(content, new byte[0]);
  }

  private Stat dress(Entry entry, Path path) throws IOException {
    Stat stat = Stat.of(path);
    boolean owner = root && (stat.uid() != entry.uid() || stat.gid() != entry.gid());
    boolean time = stat.modified() != entry.modified();
    // A new owner clears the set-id bits.
    boolean mode = !stat.isSymlink() && (owner || stat.permissions() != entry.mode());
    if (owner) {
      Files.setAttribute(path, "unix:uid", entry.uid(), LinkOption.NOFOLLOW_LINKS);
      Files.setAttribute(path, "unix:gid", entry.gid(), LinkOption.NOFOLLOW_LINKS);
    }
    if (time) {
      Files.getFileAttributeView(path, BasicFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
          .setTimes(FileTime.from(entry.modified(), TimeUnit.NANOSECONDS), null, null);
    }
    if (mode) {
      Files.setAttribute(path, "unix:mode", entry.mode());
    }
    return owner || time || mode ? Stat.of(path) : stat;
  }
}
