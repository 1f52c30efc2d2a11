/** Maps or drops the names in an open file that the game's schema no longer has. */
@NullMarked
package dev.espalier.editor.migrate;

import org.jspecify.annotations.NullMarked;
