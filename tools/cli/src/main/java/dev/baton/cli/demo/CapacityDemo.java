package dev.baton.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.output.CapacityText;
import dev.baton.cli.output.Output;
import dev.baton.local.google.KeptCompute;
import dev.baton.shared.Json;
import dev.baton.standin.gce.ComputeState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The demo of queued capacity, from top to bottom. */
record CapacityDemo(Stage stage, Patience patience, Output output) {
  static final int VMS = 2;
  private static final String PATH = "/v1/capacity";

  CapacityReport run() throws IOException, InterruptedException {
    output.note("Starting a control plane, with a stand-in for Google that grants after a delay.");
    Api first = stage.start(patience);
    List<JsonNode> asked = new ArrayList<>();
    output.note("Requesting 2 VMs as \"train\", and 2 as \"hasty\", which gives up after 3s.");
    asked.add(first.post(PATH, request("train")));
    JsonNode hasty = first.post(PATH, request("hasty").put("giveUpAfter", "3s"));
    JsonNode gaveUp = end(first, hasty);
    output.note("hasty: " + gaveUp.at("/error/message").asText());
    output.note(CapacityText.details(first.get(PATH + "/train")));

    stage.kill();
    output.note(
        "Killed the control plane with SIGKILL; restarting it, and asking for train again.");
    Api api = stage.start(patience);
    asked.add(api.post(PATH, request("train")));
    JsonNode granted = end(api, asked.get(1)).path("result");
    output.note(CapacityText.details(granted));

    output.note("Asking a third time, and then releasing it with its VMs.");
    asked.add(end(api, api.post(PATH, request("train"))));
    end(api, api.post(PATH + "/train/release", Json.object().put("vms", "delete")));
    ComputeState google = KeptCompute.in(stage.directory().file("state"));
    return new CapacityReport(
        asked.size(),
        google.requests.stream()
            .filter(it -> it.order.name().equals("train") && it.state.equals("SUCCEEDED"))
            .count(),
        granted.at("/grant/instances").findValuesAsText("name"),
        gaveUp.at("/result/state").asText().equals("cancelled"),
        google.requests.stream().filter(ComputeState.Resize::waiting).count(),
        google.instances.size());
  }

  private JsonNode end(Api api, JsonNode accepted) throws IOException, InterruptedException {
    return api.awaitEnd(accepted.path("id").asText(), patience);
  }

  private static ObjectNode request(String name) {
    return Json.object()
        .put("name", name)
        .put("project", "demo")
        .put("zone", "us-east4-a")
        .put("mig", "gpus")
        .put("vms", VMS)
        .put("runFor", "8h");
  }
}
