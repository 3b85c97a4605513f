package dev.baton.terraform.contract.file;

import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.baton.terraform.contract.model.Download;
import dev.baton.terraform.contract.model.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransferTest {
  @Test
  void aLinkThatIsNotHttpIsRefused(@TempDir Path dir) throws IOException {
    Path local = Files.writeString(dir.resolve("state"), "{}");
    Upload file = Parts.describe(Files.newInputStream(local), "the state");
    Download download = new Download(file, List.of(local.toUri()));

    assertThatIOException()
        .isThrownBy(() -> Transfer.open(download).readAllBytes())
        .withMessageContaining("not an HTTP address");
  }
}
