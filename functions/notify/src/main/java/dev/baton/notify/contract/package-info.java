/** What the API knows of webhooks: their routes, their items and where they may point. */
@NullMarked
package dev.baton.notify.contract;

import org.jspecify.annotations.NullMarked;
