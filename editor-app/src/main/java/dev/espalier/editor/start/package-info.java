/** The start page. */
@NullMarked
package dev.espalier.editor.start;

import org.jspecify.annotations.NullMarked;
