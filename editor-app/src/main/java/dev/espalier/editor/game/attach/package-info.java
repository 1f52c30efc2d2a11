/** Finding running worlds, attaching to them, and starting the samples. */
@NullMarked
package dev.espalier.editor.game.attach;

import org.jspecify.annotations.NullMarked;
