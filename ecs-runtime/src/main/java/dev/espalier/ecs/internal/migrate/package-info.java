/** Brings files up to date with a game's schema, without the game's classes. */
@NullMarked
package dev.espalier.ecs.internal.migrate;

import org.jspecify.annotations.NullMarked;
