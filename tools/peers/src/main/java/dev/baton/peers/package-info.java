/** One workflow on Baton's engine and on Temporal's, measured in the same way. */
@NullMarked
package dev.baton.peers;

import org.jspecify.annotations.NullMarked;
