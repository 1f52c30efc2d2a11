/** The client's side of the prefab methods, which reads prefab files from disk. */
@NullMarked
package dev.espalier.editor.scene.prefabs;

import org.jspecify.annotations.NullMarked;
