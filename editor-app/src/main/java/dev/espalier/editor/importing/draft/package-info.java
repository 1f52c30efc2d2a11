/** What the importers share: reading their files, and collecting the scene that they make. */
@NullMarked
package dev.espalier.editor.importing.draft;

import org.jspecify.annotations.NullMarked;
