/** What an image's header says, which the importers and the views both ask. */
@NullMarked
package dev.espalier.editor.images;

import org.jspecify.annotations.NullMarked;
