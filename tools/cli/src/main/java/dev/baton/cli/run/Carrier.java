package dev.baton.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.client.Time;
import dev.baton.cli.folder.Disk;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.terraform.contract.file.Parts;
import dev.baton.terraform.contract.file.Transfer;
import dev.baton.terraform.contract.model.Download;
import dev.baton.terraform.contract.model.Links;
import dev.baton.terraform.contract.model.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Takes files to and from the blob store, with fresh links for every try. */
record Carrier(ApiClient api, Time time, String run) {
  private static final int TRIES = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);

  private interface Try<T> {
    T make() throws IOException;
  }

  /**
   * Stops once the operation takes no more, since it then has all of them or has failed.
   *
   * @throws Parts.Mismatch if a file is no longer the one that was described
   */
  void send(String operation, List<Parcel> parcels) throws Parts.Mismatch {
    for (Parcel parcel : parcels) {
      if (parcel.file().bytes() > 0 && !persist(() -> sendOne(operation, parcel))) {
        return;
      }
    }
  }

  private boolean sendOne(String operation, Parcel parcel) throws IOException {
    ObjectNode body = Json.object().put("operation", operation);
    body.set("parts", Json.tree(parcel.file().parts()));
    Call call = Call.post(Call.runPath(run) + "/uploads", body, "put");
    Optional<JsonNode> links = Lookup.unless("not_uploading", () -> api.send(call));
    if (links.isPresent()) {
      Transfer.send(parcel.source().open(), parcel.file(), Json.read(links.get(), Links.class));
    }
    return links.isPresent();
  }

  /** A version of the state, whose every part is checked before it is given out. */
  InputStream fetch(String version) {
    Upload file = Lookup.state(api, run, version).file();
    return Parts.join(file, index -> persist(() -> fetchPart(version, file, index)));
  }

  /** Links are asked for part by part, since a slow reader can outlast them. */
  private byte[] fetchPart(String version, Upload file, int index) throws IOException {
    Download fresh = Lookup.state(api, run, version);
    if (!fresh.file().equals(file)) {
      throw new Failure(Exit.REFUSED, "stale", run + " has been replaced by another run");
    }
    String hash = file.parts().get(index);
    long bytes = Math.min(Upload.PART_BYTES, file.bytes() - (long) index * Upload.PART_BYTES);
    Download part =
        new Download(new Upload(hash, bytes, List.of(hash)), List.of(fresh.urls().get(index)));
    try (InputStream in = Transfer.open(part)) {
      return in.readAllBytes();
    }
  }

  private <T> T persist(Try<T> attempt) throws Parts.Mismatch {
    for (int tries = 1; ; tries++) {
      try {
        return attempt.make();
      } catch (Parts.Mismatch e) {
        throw e;
      } catch (IOException e) {
        if (tries == TRIES) {
          throw new Failure(Exit.UNREACHABLE, "unreachable", Disk.explain(e));
        }
        time.sleep(Durations.doubled(FIRST_PAUSE, tries - 1, LONGEST_PAUSE));
      }
    }
  }
}
