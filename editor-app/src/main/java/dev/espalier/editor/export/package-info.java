/** Takes every row of a query out of a world. */
@NullMarked
package dev.espalier.editor.export;

import org.jspecify.annotations.NullMarked;
