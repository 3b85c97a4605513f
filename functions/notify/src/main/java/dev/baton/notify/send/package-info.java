/** Words, signs and sends notices. */
@NullMarked
package dev.baton.notify.send;

import org.jspecify.annotations.NullMarked;
