/** The agent's end of the bridge: calls and subscriptions against one world, whatever carries them. */
@NullMarked
package dev.espalier.inspector.internal.server.link;

import org.jspecify.annotations.NullMarked;
