/** The Timeline: records a game, and shows, compares, restores and saves its recorded ticks. */
@NullMarked
package dev.espalier.editor.panels.timeline;

import org.jspecify.annotations.NullMarked;
