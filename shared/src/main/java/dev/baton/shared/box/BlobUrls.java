package dev.baton.shared.box;

import dev.baton.shared.Refusal;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.box.wire.Urls;
import dev.baton.shared.http.Fields;
import dev.baton.shared.state.Task;
import java.util.regex.Pattern;

/** Gives an agent URLs for the blobs of a task that it holds, and for no others. */
public record BlobUrls(Blobs blobs) {
  public static final Pattern NAME = Pattern.compile("[a-z0-9-]{1,80}/[0-9a-f]{64}");

  public Urls.Reply sign(Task task, Urls asked) {
    if (asked.names().size() > Urls.MAX_NAMES
        || !asked.names().stream().allMatch(NAME.asMatchPredicate())) {
      throw Fields.mustBe("names", "at most " + Urls.MAX_NAMES + " names, each FOLDER/SHA256");
    }
    Task.Access access = task.blobs();
    if (access == null
        || (asked.upload()
            && (access.upload() == null
                || !asked.names().stream()
                    .allMatch(name -> name.startsWith(access.upload() + "/"))))) {
      throw Refusal.forbidden("those blobs are not this task's");
    }
    return new Urls.Reply(
        asked.names().stream()
            .map(name -> access.folder() + "/" + name)
            .map(
                key ->
                    asked.upload()
                        ? blobs.uploadUrl(key, Urls.LIFE)
                        : blobs.downloadUrl(key, Urls.LIFE))
            .toList());
  }
}
