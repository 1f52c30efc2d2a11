/** Plans the edits that move, turn, scale and reshape entities, in whichever components hold those. */
@NullMarked
package dev.espalier.editor.panels.viewport.arrange;

import org.jspecify.annotations.NullMarked;
