/** Every kind of operation in one world. */
@NullMarked
package dev.baton.simulator.whole;

import org.jspecify.annotations.NullMarked;
