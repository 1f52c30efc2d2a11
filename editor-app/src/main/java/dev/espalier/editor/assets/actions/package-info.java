/** What a user does with prefabs and assets, in a file and a live world alike. For the UI thread. */
@NullMarked
package dev.espalier.editor.assets.actions;

import org.jspecify.annotations.NullMarked;
