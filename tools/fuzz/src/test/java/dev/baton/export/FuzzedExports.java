package dev.baton.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fuzz.Disk;
import dev.baton.fuzz.Parser;
import dev.baton.shared.Json;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.plane.CarriedSecret;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The file of an export. Its checksums let no other content through. */
public final class FuzzedExports {
  private FuzzedExports() {}

  public static Parser parser() {
    var header = new Header(Header.MARK, Header.FORMAT, "halt", "2026-01-01T00:00:00Z", List.of());
    var item = new CarriedItem("policy", "shop", 1, 1, "{}", null);
    var secret = new CarriedSecret("apps/shop/KEY", "value");
    Digest blob = new Digest();
    blob.write('a');
    Tallies tallies = new Tallies();
    tallies.items.add(item.checksum());
    tallies.secrets.add(secret.checksum());
    tallies.addBlob("runs/a", blob);
    Summary summary = tallies.summary(header);
    List<Object> lines =
        List.of(
            header,
            Draft.line("item", item, item.checksum()),
            Draft.line("secret", secret, secret.checksum()),
            Map.of("blob", "runs/a"),
            "YQ==",
            Draft.endOfBlob(blob),
            Map.of("end", summary));
    String file = String.join("\n", lines.stream().map(Json::write).toList());
    return new Parser("export", input -> read(input, summary), Parser.bytes(List.of(file)));
  }

  private static void read(byte[] input, Summary only) throws IOException {
    try (ExportFile file = ExportFile.open(Disk.holding(input, ".export"))) {
      assertThat(file.read(new ExportFile.Visitor() {}).summary()).isEqualTo(only);
    }
  }
}
