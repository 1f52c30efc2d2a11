/** The dungeon's components and globals. */
@NullMarked
package dev.espalier.samples.dungeon.data;

import org.jspecify.annotations.NullMarked;
