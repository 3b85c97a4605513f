package dev.baton.notify.contract;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** Finds the addresses of a host's name. */
@FunctionalInterface
public interface Resolver {
  /** Knows no name. */
  Resolver NONE = name -> List.of();

  /** Asks the system, for at most four seconds. */
  Resolver SYSTEM = Resolver::askSystem;

  /** Returns none if the name is unknown, or if no answer came. */
  List<InetAddress> addresses(String name);

  /** A look-up has no time limit of its own and cannot be interrupted, so it gets a thread. */
  private static List<InetAddress> askSystem(String name) {
    var lookUp = new FutureTask<>(() -> List.of(InetAddress.getAllByName(name)));
    Thread thread = new Thread(lookUp, "dns");
    thread.setDaemon(true);
    thread.start();
    try {
      return lookUp.get(4, SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      return List.of();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return List.of();
    }
  }
}
