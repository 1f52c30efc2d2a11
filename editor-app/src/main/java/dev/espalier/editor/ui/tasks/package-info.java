/** Background work, and the messages that tell the user about it. */
@NullMarked
package dev.espalier.editor.ui.tasks;

import org.jspecify.annotations.NullMarked;
