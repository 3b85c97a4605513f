/** The function that watches for what needs a person, and tells webhooks and alarms. */
@NullMarked
package dev.baton.notify;

import org.jspecify.annotations.NullMarked;
