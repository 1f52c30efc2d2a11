/** What the importers share: the scene that is being built, its types, and reading text and images. */
@NullMarked
package dev.espalier.editor.scene.importing;

import org.jspecify.annotations.NullMarked;
