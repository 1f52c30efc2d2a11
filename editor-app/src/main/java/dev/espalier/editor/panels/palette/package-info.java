/** The palette, in which a kind of entity is chosen and then placed click after click. */
@NullMarked
package dev.espalier.editor.panels.palette;

import org.jspecify.annotations.NullMarked;
