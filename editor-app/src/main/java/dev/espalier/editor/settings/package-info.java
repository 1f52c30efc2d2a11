/** What the editor remembers from one run to the next. */
@NullMarked
package dev.espalier.editor.settings;

import org.jspecify.annotations.NullMarked;
