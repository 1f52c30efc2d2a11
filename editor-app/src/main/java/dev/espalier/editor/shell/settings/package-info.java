/** What the editor remembers from one run to the next. */
@NullMarked
package dev.espalier.editor.shell.settings;

import org.jspecify.annotations.NullMarked;
