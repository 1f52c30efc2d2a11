/** The dungeon's systems. An editor can delete or change anything between two frames, so none takes anything for granted. */
@NullMarked
package dev.espalier.samples.dungeon.rules;

import org.jspecify.annotations.NullMarked;
