/** Brings files up to date with a game's schema, with no class at hand. */
@NullMarked
package dev.espalier.ecs.internal.migrate;

import org.jspecify.annotations.NullMarked;
