package dev.baton.cli.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.client.Deadline;
import dev.baton.cli.client.Follower;
import dev.baton.cli.command.Session;
import dev.baton.cli.command.StartOptions;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.OperationText;
import dev.baton.cli.output.Text;
import dev.baton.shared.Hashes;

/** One run of {@code bundle retire}: a proof, the edit, and then the retirement itself. */
final class Retirement {
  private final Session session;
  private final BundleOptions options;
  private final StartOptions start;
  private final ObjectNode fields;
  private final ApiClient api;
  private final Deadline deadline;

  Retirement(Session session, BundleOptions options, StartOptions start, ObjectNode fields) {
    this.session = session;
    this.options = options;
    this.start = start;
    this.fields = fields;
    this.api = session.api();
    this.deadline = start.deadline(session);
  }

  Exit run(Omission omission) {
    String untouched =
        "This run has changed neither %s nor %s.".formatted(omission.label(), omission.id());
    // A rerun after the edit proves another text, which the first proof's key would not cover.
    String purpose = omission.changesFile() ? "proof" : "proof-after-edit";
    Follower proof = begin("proofs", purpose, omission.file().text(), untouched);
    JsonNode proved = proof.await(deadline);
    if (!Text.of(proved, "state").equals("succeeded")) {
      return proof.conclude();
    }
    if (start.isDryRun()) {
      Text text = OperationText.summary(proved).heading(omission.forecast());
      session.output().result(proved, text.line("Nothing was changed.").toString());
      return Exit.DONE;
    }
    String unfinished =
        "%s no longer declares %s. Until the retirement finishes, both planes run and nothing is broken."
            .formatted(omission.label(), omission.id());
    adviseOnInterrupt("The retirement has not begun: both planes run and nothing is broken.");
    session.output().note(omission.write());
    Follower retirement = begin("retirements", "retirement", omission.after(), unfinished);
    return start.detaches() ? retirement.report() : retirement.follow(deadline);
  }

  /** Starts an operation. Whatever keeps it from succeeding is reported with {@code standing}. */
  private Follower begin(String collection, String purpose, String text, String standing) {
    String key = purpose + ":" + Hashes.sha256(start.key());
    Call call =
        Call.start("POST", options.path(collection), fields.deepCopy().put("bundle", text), key);
    adviseOnInterrupt(standing);
    try {
      return api.follower(api.send(call, deadline))
          .advising(
              operation ->
                  advice(
                      isGone(operation)
                          ? "The retired plane is gone, but not all else is done."
                          : standing));
    } catch (Failure failure) {
      throw failure.advising(advice(standing));
    }
  }

  private static boolean isGone(JsonNode operation) {
    return operation.at("/result/gone").asBoolean();
  }

  private void adviseOnInterrupt(String standing) {
    session.output().failOnInterrupt(Failure.interrupted().advising(advice(standing)));
  }

  private String advice(String standing) {
    return standing
        + "\nTo finish, put right any cause given above and run the same command again"
        + (start.hasOwnKey() ? ", with a new --key if an operation has failed." : ".");
  }
}
