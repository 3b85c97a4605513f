/** The notifier in the simulator, and a stand-in for the webhooks that it calls. */
@NullMarked
package dev.baton.simulator.notify;

import org.jspecify.annotations.NullMarked;
