package dev.baton.local;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.bundle.BundleHandler;
import dev.baton.capacity.CapacityHandler;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.deploy.DeployHandler;
import dev.baton.deploy.contract.Kinds;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.move.MoveHandler;
import dev.baton.shared.Platform;
import dev.baton.shared.Retention;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.secrets.Secrets;
import dev.baton.terraform.TerraformHandler;
import dev.baton.terraform.port.Launcher;
import dev.baton.terraform.port.TaggedResources;
import java.util.List;
import java.util.function.Function;

/** A function that works one queue. */
record QueueFunction(
    String queue, Function<Wiring, RequestHandler<SQSEvent, SQSBatchResponse>> handler) {
  /** One for each queue of the template. */
  static final List<QueueFunction> ALL =
      List.of(
          new QueueFunction(
              Kinds.QUEUE, it -> new DeployHandler(it.platform(), it.workers(), it.fly())),
          new QueueFunction(
              dev.baton.bundle.contract.Kinds.QUEUE,
              it -> new BundleHandler(it.platform(), it.workers(), it.only("roster/public-key"))),
          new QueueFunction(
              dev.baton.move.contract.Kinds.QUEUE,
              it ->
                  new MoveHandler(
                      it.platform(), it.workers(), it.only("roster/public-key"), it.blobs())),
          new QueueFunction(
              dev.baton.terraform.contract.order.Kinds.QUEUE,
              it ->
                  new TerraformHandler(
                      it.platform(),
                      it.workers(),
                      it.blobs(),
                      it.launcher(),
                      it.tagged(),
                      it.retention())),
          new QueueFunction(
              dev.baton.capacity.contract.Kinds.QUEUE,
              it -> new CapacityHandler(it.platform(), it.workers(), it.google())));

  /** What the handlers are made of. */
  record Wiring(
      Platform platform,
      Workers workers,
      FlyAccess fly,
      Secrets secrets,
      Blobs blobs,
      Launcher launcher,
      TaggedResources tagged,
      GoogleAccess google,
      Retention retention) {
    /** Denies what the function's role would, so that a wrong read fails here and not on AWS. */
    Secrets only(String allowed) {
      return name -> {
        if (!name.equals(allowed)) {
          throw new IllegalStateException("this function may not read the secret " + name);
        }
        return secrets.get(name);
      };
    }
  }

  static List<String> queues() {
    return ALL.stream().map(QueueFunction::queue).toList();
  }
}
