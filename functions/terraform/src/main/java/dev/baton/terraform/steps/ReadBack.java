package dev.baton.terraform.steps;

import dev.baton.shared.Refusal;
import dev.baton.shared.Unreadable;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.terraform.contract.file.StateFile;
import dev.baton.terraform.contract.model.State;
import dev.baton.terraform.contract.model.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Proves that what is stored is what the CLI described, before its own copy may go. A large file
 * may need a step's whole time, so it reads one at a go.
 */
record ReadBack() implements Step<Tending> {
  @Override
  public String name() {
    return "read-back";
  }

  @Override
  public Decision run(Tending op) {
    List<Upload> files = op.ask().uploads();
    Upload file = files.get(op.notes().filesRead());
    Optional<State> state =
        Optional.ofNullable(op.ask().state()).filter(it -> it.file().equals(file));
    try (InputStream in = op.uploads().open(op.blobs, file)) {
      if (state.isEmpty()) {
        in.transferTo(OutputStream.nullOutputStream());
      } else if (!StateFile.scan(in, "the state").equals(state.get().facts())) {
        return damaged("the state is not what the request said of it");
      }
    } catch (IOException | Refusal | Unreadable e) {
      return damaged(String.valueOf(e.getMessage()));
    }
    if (op.notes().filesRead() + 1 == files.size()) {
      return Decision.advance("Read the files back: they match");
    }
    op.step.save(op.notes().withOneMoreRead());
    return Decision.progressed(Duration.ZERO, "Reading the files back");
  }

  private static Decision damaged(String how) {
    return Decision.fail("upload_damaged", "The upload cannot be used: " + how + ".");
  }
}
