/** Serves the web console's files, and signs people in to it. */
@NullMarked
package dev.baton.api.console;

import org.jspecify.annotations.NullMarked;
