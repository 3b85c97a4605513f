package dev.baton.cli.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Json;
import dev.baton.shared.io.Durable;
import dev.baton.terraform.contract.file.StateFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The override file that points a folder at Baton's backend. It also records which adoption the
 * folder has handed its state to.
 *
 * @param url the control plane's
 */
public record Pointer(String url, String run, String operation) {
  /** Of several override files the last by name wins. */
  public static final String NAME = "zzz_baton_override.tf.json";

  private static final int MAX_BYTES = 64 << 10;
  private static final Pattern ADDRESS =
      Pattern.compile("(.+)/v1/runs/([a-z0-9_-]+)/backends/([\\w-]+)/state");

  public static Optional<Pointer> in(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    if (!Disk.has(file)) {
      return Optional.empty();
    }
    Matcher address = ADDRESS.matcher(address(file));
    if (!address.matches()) {
      throw Failure.usage(
          "invalid_module",
          file + " is not as Baton writes it: restore it, or remove it if no run has this state");
    }
    return Optional.of(new Pointer(address.group(1), address.group(2), address.group(3)));
  }

  private static String address(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(StateFile.withoutBom(in).readNBytes(MAX_BYTES), UTF_8);
      return Json.parse(text).at("/terraform/backend/http/address").asText();
    } catch (JsonProcessingException e) {
      return "";
    }
  }

  /** Whether a run, as the API shows it, is the one that this adoption made, and still lives. */
  public boolean leadsTo(JsonNode view) {
    return view.at("/backend/state").asText().equals(backend() + "/state");
  }

  public void write(Path folder) throws IOException {
    ObjectNode file = Json.object();
    file.put(
        "//",
        "Baton keeps this folder's state, as the run "
            + run
            + ". Set TF_HTTP_PASSWORD to a token.");
    file.putObject("terraform")
        .putObject("backend")
        .putObject("http")
        .put("address", url + backend() + "/state")
        .put("lock_address", url + backend() + "/lock")
        .put("lock_method", "POST")
        .put("unlock_address", url + backend() + "/lock")
        .put("unlock_method", "DELETE")
        .put("username", "baton");
    Path draft = folder.resolve(NAME + ".tmp");
    Files.deleteIfExists(draft);
    Files.writeString(
        draft,
        file.toPrettyString() + "\n",
        StandardOpenOption.CREATE_NEW,
        StandardOpenOption.SYNC);
    Durable.rename(draft, folder.resolve(NAME));
  }

  public static void remove(Path folder) throws IOException {
    Files.deleteIfExists(folder.resolve(NAME));
  }

  private String backend() {
    return "/v1/runs/" + run + "/backends/" + operation;
  }
}
