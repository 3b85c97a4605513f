package dev.baton.agent.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.agent.transfer.TransferException.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest extends TwoBoxes {
  private static final Entry TOP = entry("", Entry.Type.DIRECTORY, "");
  private static final Mode FROZEN = new Mode.Frozen(() -> {}, () -> {}, Duration.ofMinutes(5));

  @Test
  void aFifoIsRefusedByNameBeforeAnythingIsSent() throws Exception {
    write("a", 9 * MIB);
    shell(source, "mkdir run; mkfifo run/pipe");

    assertFails(
        Kind.UNSUPPORTED_FILE,
        "\"run/pipe\" in the data directory is a FIFO",
        () -> capture(null, Mode.LIVE));
    assertThat(store.blobs).isEmpty();
  }

  @Test
  void aDeviceIsRefusedByName() throws Exception {
    org.junit.jupiter.api.Assumptions.assumeTrue(
        Kernel.isRoot(), "only root can make a device file");
    shell(source, "mknod null c 1 3");

    assertFails(
        Kind.UNSUPPORTED_FILE,
        "\"null\" in the data directory is a device file",
        () -> capture(null, Mode.STOPPED));
  }

  @Test
  void aMountIsSeenAtOrBelowAPathWhateverItsSpelling() {
    List<String> table = List.of("36 35 98:0 /x /srv/my\\040data/disk rw - ext4 /dev/a rw");

    assertThat(Kernel.holdsMount(Path.of("/srv/my data"), table)).isTrue();
    assertThat(Kernel.holdsMount(Path.of("/srv/my data/disk"), table)).isTrue();
    assertThat(Kernel.holdsMount(Path.of("/srv/my"), table)).isFalse();
  }

  @Test
  void aMountIsRefusedOnlyInsideTheDirectory() {
    Path data = Path.of("/srv/my data");
    Kernel.refuseMounts(
        data, List.of("1 2 8:1 / /srv/my\\040data rw", "1 2 8:1 / /srv/my\\040data2/x rw"));

    assertFails(
        Kind.UNSUPPORTED_FILE,
        "\"a/b\" in the data directory is a mount",
        () -> Kernel.refuseMounts(data, List.of("1 2 8:1 / /srv/my\\040data/a/b rw")));
  }

  @Test
  void aTreeTooDeepIsRefused() throws IOException {
    Files.createDirectories(source.resolve("d/".repeat(201)));

    assertFails(Kind.TOO_LARGE, "200 names deep", () -> capture(null, Mode.LIVE));
  }

  @Test
  void aMissingDirectoryIsNotAnEmptyOne() throws IOException {
    Files.delete(source);

    assertFails(Kind.DISK, "no such file", () -> capture(null, Mode.STOPPED));
  }

  @Test
  void aMissingOrCorruptBlobIsNamedAndTheRestoreCanBeRepeated() throws IOException {
    write("f", 5000);
    Captured snapshot = capture(null, Mode.STOPPED);
    for (String name : store.uses(snapshot)) {
      wipe(target);
      wipe(state(target));
      byte[] good = store.blobs.remove(name);
      assertFails(Kind.MISSING_BLOCK, name, () -> restore(snapshot));
      byte[] bad = good.clone();
      bad[bad.length - 1]++;
      store.blobs.put(name, bad);
      assertFails(Kind.CORRUPT_BLOCK, name, () -> restore(snapshot));
      store.blobs.put(name, good);
      restoreAndCompare(snapshot);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSnapshotHandsDownNoBlobThatIsMissingOrCorrupt(boolean missing) throws IOException {
    write("f", 5000);
    Captured base = capture(null, FROZEN);
    for (int which = 1; which <= 2; which++) {
      // After the manifest come the data pack and the index pack.
      String name = store.uses(base).get(which);
      store.blobs.compute(name, (unused, blob) -> missing ? null : new byte[blob.length]);
      List<String> warnings = new ArrayList<>();

      base = at(source).capture(nextUpload(), base.manifest(), FROZEN, onWarning(warnings));

      wipe(target);
      wipe(state(target));
      restoreAndCompare(base);
      assertThat(warnings).singleElement().asString().contains("sent everything anew", name);
    }
  }

  @Test
  void eachSnapshotReadsBackALittleOfItsBaseAndTogetherTheyReadItAll() throws IOException {
    write("f", 22 * MIB);
    Captured base = capture(null, FROZEN);
    List<String> packs = store.uses(base).stream().skip(1).toList();
    List<String> read = new ArrayList<>();

    for (int turn = 0; turn < 3; turn++) {
      store.gets.clear();
      base = capture(base, FROZEN);
      assertThat(store.gets.stream().mapToInt(name -> store.blobs.get(name).length).sum())
          .isBetween(8 * MIB, 12 * MIB);
      read.addAll(store.gets);
    }

    assertThat(read).containsAll(packs);
    store.gets.clear();
    capture(capture(base, Mode.LIVE), Mode.STOPPED);
    assertThat(store.gets).as("a move's target reads everything anyway").isEmpty();
  }

  @Test
  void aFullDiskIsFoundBeforeDataIsFetched() throws IOException {
    write("f", 2 * MIB);
    Captured snapshot = capture(null, Mode.STOPPED);
    Host tight = new Host(InstantSource.system(), System::nanoTime, path -> 17L * MIB);

    assertFails(
        Kind.DISK_FULL,
        "17825792 bytes free",
        () -> at(target, tight).restore(snapshot.manifest(), Watcher.NONE));
    assertThat(store.gets).allMatch(name -> store.blobs.get(name).length < MIB);
    assertThat(TransferException.of(new IOException("No space left on device")).kind())
        .isEqualTo(Kind.DISK_FULL);
  }

  @Test
  void aStoppedCaptureFailsIfAFileOrANameChanges() throws IOException {
    Path file = write("f", 10);

    assertFails(
        Kind.CHANGED,
        "\"f\" changed",
        () ->
            at(source)
                .capture("a", null, Mode.STOPPED, onProgress(() -> overwrite(file, 0, noise(1)))));
    assertFails(
        Kind.CHANGED,
        "\".\" changed",
        () ->
            at(source)
                .capture(
                    "b",
                    null,
                    Mode.STOPPED,
                    onProgress(() -> source.resolve("new").toFile().mkdir())));
  }

  @Test
  void aFreezePastItsLimitIsThawedAndGivenUp() throws IOException {
    write("f", 10);
    AtomicLong now = new AtomicLong();
    AtomicInteger thaws = new AtomicInteger();
    Mode slow =
        new Mode.Frozen(
            () -> now.addAndGet(2_000_000_000L), thaws::incrementAndGet, Duration.ofSeconds(1));
    Host host = new Host(InstantSource.system(), now::get, Host.REAL.freeBytes());

    assertFails(
        Kind.FROZEN_TOO_LONG,
        "1000 ms",
        () -> at(source, host).capture("u", null, slow, Watcher.NONE));
    assertThat(thaws).hasValue(1);
  }

  @Test
  void twoTransfersCannotShareADirectory() throws IOException {
    write("f", 10);

    assertFails(
        Kind.BUSY,
        "another transfer",
        () -> at(source).capture("u", null, Mode.LIVE, onProgress(() -> capture(null, Mode.LIVE))));
  }

  @Test
  void linksAlreadyInTheTargetLeadNothingOutside() throws Exception {
    shell(source, "mkdir d; echo new > d/f; echo new > hard; echo new > soft");
    shell(
        temp,
        "mkdir outside target; echo old > outside/f; cd target; ln -s ../outside d; ln ../outside/f"
            + " hard; ln -s ../outside/f soft; ln -s ../outside extra");
    var outside = survey(temp.resolve("outside"));

    restoreAndCompare(capture(null, Mode.STOPPED));

    assertThat(survey(temp.resolve("outside"))).isEqualTo(outside);
  }

  @Test
  void aManifestWhoseEntriesLeadOutsideIsRefused() throws Exception {
    shell(temp, "mkdir outside; echo old > outside/f");
    var outside = survey(temp.resolve("outside"));
    Entry link = entry("\0a", Entry.Type.SYMLINK, "../outside");
    List<List<Entry>> manifests =
        List.of(
            List.of(TOP, entry("\0..", Entry.Type.DIRECTORY, "")),
            List.of(TOP, entry("\0../outside/f", Entry.Type.FILE, "")),
            List.of(TOP, entry(temp + "/outside/f", Entry.Type.FILE, "")),
            List.of(TOP, link, entry("\0a\0f", Entry.Type.FILE, "")),
            List.of(TOP, entry("\0a", Entry.Type.DIRECTORY, ""), link),
            List.of(TOP, link, entry("\0b", Entry.Type.HARD_LINK, "\0a\0f")),
            List.of(TOP, entry("\0b", Entry.Type.HARD_LINK, "\0..\0outside\0f")),
            List.of(entry("", Entry.Type.SYMLINK, "outside")));
    at(target).restore(publish(List.of(TOP, link)), Watcher.NONE);

    for (List<Entry> entries : manifests) {
      assertFails(
          Kind.BAD_MANIFEST, "manifest", () -> at(target).restore(publish(entries), Watcher.NONE));
    }
    assertThat(survey(temp.resolve("outside"))).isEqualTo(outside);
    assertThat(Stat.of(temp.resolve("outside/f")).links()).isOne();
  }

  @Test
  void anUnknownFormatOrAnotherBlobIsRefused() {
    Captured snapshot = capture(null, Mode.STOPPED);
    byte[] manifest = store.blobs.get(snapshot.manifest());
    byte[] newer = manifest.clone();
    newer[7] = 2;

    assertFails(Kind.BAD_MANIFEST, "format 2", () -> at(target).restore(put(newer), Watcher.NONE));
    assertFails(
        Kind.BAD_MANIFEST,
        "cut short",
        () -> at(target).restore(put(Arrays.copyOf(manifest, 60)), Watcher.NONE));
    assertFails(
        Kind.BAD_MANIFEST, "other kind", () -> at(target).restore(snapshot.uses(), Watcher.NONE));
    assertFails(Kind.BAD_MANIFEST, "malformed", () -> at(target).restore("../x", Watcher.NONE));
  }

  private static Watcher onProgress(Runnable action) {
    return new Watcher() {
      @Override
      public void progress(long done, long left) {
        action.run();
      }
    };
  }

  private static Watcher onWarning(List<String> warnings) {
    return new Watcher() {
      @Override
      public void warn(String message) {
        warnings.add(message);
      }
    };
  }

  private static Entry entry(String key, Entry.Type type, String target) {
    return new Entry(key, type, 0700, 0, 0, 0, 0, target, List.of());
  }

  private String publish(List<Entry> entries) {
    Out out = new Out();
    entries.forEach(entry -> entry.write(out));
    byte[] page = out.toBytes();
    var packs =
        new TreeMap<>(Map.of(1, new Manifest.Pack(put(page), true, page.length, page.length)));
    var pages =
        List.of(new Manifest.Page(Digest.of(page), new Ref(1, 0, page.length, Out.crc(page))));
    return put(new Manifest(true, Digest.of(page), 0, entries.size(), packs, pages).encode());
  }

  private String put(byte[] blob) {
    String name = BlobNames.of("made", blob);
    store.put(name, blob);
    return name;
  }
}
