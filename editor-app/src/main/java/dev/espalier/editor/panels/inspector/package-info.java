/** The panels that show and edit the selected entities and the world's globals. */
@NullMarked
package dev.espalier.editor.panels.inspector;

import org.jspecify.annotations.NullMarked;
