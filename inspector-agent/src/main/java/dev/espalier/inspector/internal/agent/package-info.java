/** The entry point of {@code espalier-agent.jar}, in which every class is relocated so that none clashes with the game's. */
@NullMarked
package dev.espalier.inspector.internal.agent;

import org.jspecify.annotations.NullMarked;
