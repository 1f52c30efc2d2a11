/** The start page. */
@NullMarked
package dev.espalier.editor.shell.start;

import org.jspecify.annotations.NullMarked;
