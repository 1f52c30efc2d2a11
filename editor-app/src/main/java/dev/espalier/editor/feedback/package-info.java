/** How the editor tells the user what happened and what is still running. */
@NullMarked
package dev.espalier.editor.feedback;

import org.jspecify.annotations.NullMarked;
