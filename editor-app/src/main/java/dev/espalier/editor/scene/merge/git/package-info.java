/** Runs git, installs the merge and diff drivers, and reads the files that git hands them. */
@NullMarked
package dev.espalier.editor.scene.merge.git;

import org.jspecify.annotations.NullMarked;
