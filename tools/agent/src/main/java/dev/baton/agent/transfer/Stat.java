package dev.baton.agent.transfer;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the kernel says of a name, without following a link. Times are in nanoseconds. */
record Stat(
    int mode, int uid, int gid, int links, long inode, long size, long modified, long changed) {
  private static final long SECOND = 1_000_000_000;

  static Stat of(Path path) throws IOException {
    Map<String, Object> all =
        Files.readAttributes(
            path,
            "unix:mode,uid,gid,nlink,ino,size,lastModifiedTime,ctime",
            LinkOption.NOFOLLOW_LINKS);
    return new Stat(
        (int) field(all, "mode"),
        (int) field(all, "uid"),
        (int) field(all, "gid"),
        (int) field(all, "nlink"),
        (long) field(all, "ino"),
        (long) field(all, "size"),
        ((FileTime) field(all, "lastModifiedTime")).to(TimeUnit.NANOSECONDS),
        ((FileTime) field(all, "ctime")).to(TimeUnit.NANOSECONDS));
  }

  /** Returns null if nothing is there. */
  static @Nullable Stat find(Path path) throws IOException {
    try {
      return of(path);
    } catch (IOException e) {
      if (isGone(e)) {
        return null;
      }
      throw e;
    }
  }

  /** Whether a failure says that a name, or a directory above it, was removed or replaced. */
  static boolean isGone(IOException e) {
    String said = String.valueOf(e.getMessage());
    return e instanceof NoSuchFileException
        || e instanceof NotDirectoryException
        || e instanceof NotLinkException
        || said.contains("Not a directory")
        || said.contains("Is a directory")
        || said.contains("Too many levels of symbolic links");
  }

  static Stat read(In in) {
    return new Stat(in.i32(), in.i32(), in.i32(), in.i32(), in.i64(), in.i64(), in.i64(), in.i64());
  }

  Out write(Out out) {
    return out.i32(mode)
        .i32(uid)
        .i32(gid)
        .i32(links)
        .i64(inode)
        .i64(size)
        .i64(modified)
        .i64(changed);
  }

  boolean same(@Nullable Stat other) {
    return other != null
        && changed == other.changed
        && modified == other.modified
        && inode == other.inode
        && size == other.size
        && mode == other.mode;
  }

  /** The moment from which any write is sure to give another change time. */
  long settled() {
    return changed + (changed % SECOND == 0 ? 2 * SECOND : SECOND / 50);
  }

  int permissions() {
    return mode & 07777;
  }

  boolean isFile() {
    return type() == 010;
  }

  boolean isDirectory() {
    return type() == 004;
  }

  boolean isSymlink() {
    return type() == 012;
  }

  boolean isSocket() {
    return type() == 014;
  }

  boolean isFifo() {
    return type() == 001;
  }

  private int type() {
    return mode >> 12;
  }

  private static Object field(Map<String, Object> all, String name) {
    return requireNonNull(all.get(name));
  }
}
