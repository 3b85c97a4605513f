package dev.baton.shared.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.access.Principal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.box.Box;
import dev.baton.shared.engine.OperationView;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that the API knows of a kind of operation. */
public interface Contract {

  /** The queue of the function that runs this kind's operations. */
  String queue();

  /** What a token needs to abort or retry one of them: the verb that starts it. */
  Verb verb();

  List<Route> routes();

  /** For those of its operations of which there is more to say than {@link Consequences#USUAL}. */
  default Map<OperationKind, Consequences> consequences() {
    return Map.of();
  }

  /** Adds what this kind's records say about an app to the app's status. */
  default void describe(String app, ObjectNode status) {}

  /** The same for a page of apps, by name, for a kind that would list its records for each. */
  default void describe(Map<String, ObjectNode> apps) {
    apps.forEach(this::describe);
  }

  /** The part of that which takes one read at most, however much the app has. */
  default void describeBriefly(String app, ObjectNode status) {}

  /** What of this kind may need a person. */
  default Optional<Watch> watch() {
    return Optional.empty();
  }

  /** Told before a box enrolls, after which the roster no longer shows it as fenced. */
  default void enrolling(String box) {}

  /** Adds what this kind's records say about a box, of the apps that the caller may read. */
  default void describeBox(String box, Principal caller, ObjectNode status) {}

  /** The same for every app. The API calls only the other. */
  default void describeBox(String box, ObjectNode status) {
    describeBox(box, Principal.admin(), status);
  }

  /** What an enrolled agent may ask of this kind, about its own box. */
  default List<Route> agentRoutes(Box box) {
    return List.of();
  }

  /** All that a token reaches, if it is one that this kind gave out and still honours. */
  default Optional<List<Route>> routesOfToken(String token) {
    return Optional.empty();
  }

  /** The routes that {@link #routesOfToken} gives, to be listed and never called. */
  default List<Route> routesOfAnyToken() {
    return List.of();
  }

  /** Told of each abort of an operation of any kind, before the abort is acknowledged. */
  default void aborted(OperationView operation, String by) {}

  /** What outside the table binds a running operation to this control plane, for a message. */
  default Optional<String> tieToPlane(Run run) {
    return Optional.empty();
  }

  /** Told at least once when a box has begun to configure a Traefik. */
  default void routerArrived() {}

  /** What of this kind a new enrollment of the box would strand, for a message. */
  default List<String> boundToEnrollment(String box) {
    return List.of();
  }

  /** What of this kind lives on a box and stands in the way of its removal, for a message. */
  default List<String> tenants(String box) {
    return List.of();
  }
}
