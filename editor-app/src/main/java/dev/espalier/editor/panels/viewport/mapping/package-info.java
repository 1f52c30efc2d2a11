/** Reads a project's mapping of a game's own types, and the libGDX atlases that it names. */
@NullMarked
package dev.espalier.editor.panels.viewport.mapping;

import org.jspecify.annotations.NullMarked;
