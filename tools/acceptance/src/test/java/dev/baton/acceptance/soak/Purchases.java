package dev.baton.acceptance.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.standin.gce.ComputeModel;
import java.util.List;
import java.util.Random;

/** Queues for VMs, and releases them once they are granted or at about the time of the grant. */
final class Purchases implements Lane {
  private final ComputeModel google;
  private final Client client;

  Purchases(Estate estate, Client client) {
    this.google = estate.google;
    this.client = client;
  }

  @Override
  public void round(Wave wave, Random random) throws Exception {
    String name = "train-" + wave.number();
    String request =
        "capacity request %s --project soak --zone us-east4-a --mig gpus --vms 2 --run-for 8h"
            .formatted(name);
    if (random.nextBoolean()) {
      client.operate(request.split(" "));
      assertThat(google.state().instances).hasSize(2);
    } else {
      client.operate((request + " --detach").split(" "));
      Thread.sleep(random.nextInt(8000));
    }
    client.operate("capacity", "release", name, "--delete-vms");
  }

  @Override
  public List<Finding> leftovers() {
    synchronized (google) {
      return Checks.purchases(google.state());
    }
  }
}
