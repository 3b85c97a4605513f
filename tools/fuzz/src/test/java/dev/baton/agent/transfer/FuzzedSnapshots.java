package dev.baton.agent.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fuzz.Parser;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A snapshot's manifest, or one entry of its pages. What is read is written back the same. */
public final class FuzzedSnapshots {
  private FuzzedSnapshots() {}

  public static Parser parser() {
    Digest digest = Digest.of(new byte[0]);
    var pack = new Manifest.Pack(BlobNames.of("upload", new byte[0]), true, 10, 10);
    var page = new Manifest.Page(digest, new Ref(0, 0, 10, 0));
    var manifest = new Manifest(true, digest, 10, 1, new TreeMap<>(Map.of(0, pack)), List.of(page));
    var link = new Entry("a", Entry.Type.SYMLINK, 0777, 0, 0, 0, 0, "b", List.of());
    return new Parser(
        "snapshot",
        FuzzedSnapshots::read,
        List.of(manifest.encode(), link.write(new Out()).toBytes()));
  }

  private static void read(byte[] input) {
    if (input.length > 0 && input[0] != 0) {
      Manifest manifest = Manifest.decode(input);
      assertThat(Manifest.decode(manifest.encode())).isEqualTo(manifest);
    } else {
      byte[] written = Entry.read(new In(input)).write(new Out()).toBytes();
      assertThat(Entry.read(new In(written)).write(new Out()).toBytes()).isEqualTo(written);
    }
  }
}
