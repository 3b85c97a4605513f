package dev.baton.api;

import dev.baton.api.console.Ticket;
import dev.baton.shared.access.Principal;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.wire.BoxToken;
import dev.baton.shared.http.Route;
import java.util.List;

/** Who a request's token says it is from. */
sealed interface Caller {
  /** A person or a pipeline. */
  record Operator(Principal principal) implements Caller {}

  /** A person's browser, which may do part of what their token may. */
  record Browser(Principal principal, Ticket.Sort ticket) implements Caller {}

  /** An enrolled agent. */
  record Agent(Box box) implements Caller {}

  /** An agent whose enrollment was fenced and then replaced. All that it can do is learn that. */
  record Fenced() implements Caller {}

  /** A program that a kind has started, such as a runner, and all that its token reaches. */
  record Delegate(List<Route> routes) implements Caller {}

  /** The bearer of a join token, which is checked by the write that spends it. */
  record Joiner(BoxToken token) implements Caller {}
}
