/** The components in which the runtime's features keep their state, as the editor reads them. */
@NullMarked
package dev.espalier.editor.builtin;

import org.jspecify.annotations.NullMarked;
