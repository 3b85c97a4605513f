/** What needs a person, for the status, the webhooks and the gauges alike. */
@NullMarked
package dev.baton.shared.attention;

import org.jspecify.annotations.NullMarked;
