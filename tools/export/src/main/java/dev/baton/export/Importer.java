package dev.baton.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.store.Key;
import java.util.List;

/**
 * Loads a file into an empty control plane and reads it back. The plane stays halted.
 *
 * @param switchProvider consent to a stand-in on one side and not the same on the other
 */
public record Importer(Remote remote, ExportFile file, boolean switchProvider) {
  /**
   * What a file holds.
   *
   * @param notes what its user should know before resuming
   */
  public record Result(Summary summary, List<String> notes) {}

  /** Checks the whole file, and that the plane would take it. It changes nothing. */
  public Result check() {
    Providers providers = new Providers();
    ExportFile.Contents contents = file.read(providers);
    JsonNode plane = new Plane(remote).rehearse("import", request(contents.summary()));
    return new Result(
        contents.summary(),
        providers.judge(contents.header().standIns(), Header.standIns(plane), switchProvider));
  }

  /** It may be killed at any instant, and run again. */
  public Result run(Result checked) {
    Summary summary = checked.summary();
    JsonNode plane = new Plane(remote).until("import", request(summary), "importing", "imported");
    if (Plane.isIn(plane, "imported")) {
      return checked;
    }
    Hold hold = new Hold(remote, plane.at("/halt/id").asText());
    remote.say("Loading " + summary.counts());
    Loader loader = new Loader(hold);
    ExportFile.Contents sent = file.read(loader);
    loader.finish();
    if (!sent.summary().equals(summary)) {
      throw new Unfinished("mismatch", "the file changed while it was imported");
    }
    remote.say("Reading it all back");
    Tallies found = readBack(hold);
    requireSame("items", loader.taken, found.items);
    requireSame("secrets", sent.tallies().secrets, found.secrets);
    requireSame("blobs", sent.tallies().blobs, found.blobs);
    hold.complete("imported", summary);
    return new Result(summary, Lists.concat(checked.notes(), keptTokens(loader.kept)));
  }

  private Tallies readBack(Hold hold) {
    Tallies found = new Tallies();
    hold.items(json -> found.items.add(Json.read(json, CarriedItem.class).checksum()));
    hold.secrets(secret -> found.secrets.add(secret.checksum()));
    hold.blobs(
        (key, url) -> {
          Digest digest = new Digest();
          remote.download(url, digest);
          found.addBlob(key, digest);
        });
    return found;
  }

  private static void requireSame(String what, Tally sent, Tally found) {
    if (!sent.matches(found)) {
      throw new Unfinished(
          "mismatch",
          sent.count() == found.count()
              ? "the %s that were read back are not those that were sent".formatted(what)
              : "%d %s were sent, and %d read back".formatted(sent.count(), what, found.count()));
    }
  }

  private static List<String> keptTokens(List<Key> kept) {
    return kept.stream()
        .filter(key -> !Cargo.isAudit(key))
        .map(
            key ->
                "This plane keeps its own token "
                    + key.sort()
                    + "; the source's of that name does not work here.")
        .toList();
  }

  private static ObjectNode request(Summary summary) {
    return Json.object().put("checksum", summary.checksum());
  }
}
