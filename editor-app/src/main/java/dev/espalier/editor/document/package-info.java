/** An open world, live or from a file. */
@NullMarked
package dev.espalier.editor.document;

import org.jspecify.annotations.NullMarked;
