/**
 * Keeps the audit of what operators ask, and serves it. {@link dev.baton.api.audit.Rules} names the
 * action of each route. If an entry cannot be written, the request fails with 503 and does nothing.
 *
 * <p>Starts and signals are recorded by the engine instead. A signal and its entry are one write,
 * so it is never unknown, and an unknown start disappears if it turns out never to have started.
 */
@NullMarked
package dev.baton.api.audit;

import org.jspecify.annotations.NullMarked;
