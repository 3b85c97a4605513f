package dev.baton.cli.bundle;

import dev.baton.bundle.contract.file.BundleFile;
import dev.baton.cli.edit.BundleEditor;
import dev.baton.cli.edit.EditedFile;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Plural;
import dev.baton.shared.Refusal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * A bundle's file without one entry: checked, and not yet written.
 *
 * @param after the same text as before, if the file does not have the entry
 * @param left how many resources that text declares
 */
record Omission(EditedFile file, String label, String id, String after, int left) {
  static Omission prepare(String label, String id) {
    EditedFile file = EditedFile.read(path(label));
    BundleFile.read(label, file.text());
    String after = BundleEditor.cut(label, file.text(), id).orElse(file.text());
    if (!after.equals(file.text())) {
      file.checkReplaceable();
    }
    try {
      return new Omission(file, label, id, after, BundleFile.read(label, after).resources().size());
    } catch (Refusal refusal) {
      throw Failure.usage(
          refusal.code(),
          "%s cannot be dropped, because the rest would not stand without it:\n%s"
              .formatted(id, refusal.getMessage()));
    }
  }

  boolean changesFile() {
    return !after.equals(file.text());
  }

  /** Writes the file unless it has changed since it was read, and says what became of it. */
  String write() {
    if (!changesFile()) {
      return "%s does not declare %s, so it stays as it is; %s.".formatted(label, id, remainder());
    }
    file.replace(after);
    return "Dropped %s from %s; %s.".formatted(id, label, remainder());
  }

  String forecast() {
    return changesFile()
        ? "Would drop %s from %s (%s) and remove it.".formatted(id, label, remainder())
        : "%s does not declare %s. Would make sure that it is gone.".formatted(label, id);
  }

  private String remainder() {
    return Plural.of(left, "resource") + " left";
  }

  private static Path path(String label) {
    if (label.isEmpty() || label.equals("-")) {
      throw Failure.usage("unreadable_file", "retiring edits the bundle, so FILE must name a file");
    }
    try {
      return Path.of(label);
    } catch (InvalidPathException e) {
      throw Failure.usage("unreadable_file", "cannot read " + e.getMessage());
    }
  }
}
