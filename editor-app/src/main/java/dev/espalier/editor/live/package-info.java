/** Finding running worlds, attaching to them, and starting the samples. */
@NullMarked
package dev.espalier.editor.live;

import org.jspecify.annotations.NullMarked;
