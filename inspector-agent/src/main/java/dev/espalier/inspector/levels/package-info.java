/** Loads scenes and packs into Artemis-odb and Ashley worlds, with no agent, socket or thread. */
@NullMarked
package dev.espalier.inspector.levels;

import org.jspecify.annotations.NullMarked;
