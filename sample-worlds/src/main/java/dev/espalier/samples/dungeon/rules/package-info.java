/** The dungeon's systems. An editor can delete or change anything between two frames, so each checks its inputs. */
@NullMarked
package dev.espalier.samples.dungeon.rules;

import org.jspecify.annotations.NullMarked;
