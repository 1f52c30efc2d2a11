/** Lists of entities that are too long to hold: only the rows on screen are fetched, followed and drawn. */
@NullMarked
package dev.espalier.editor.ui.paging;

import org.jspecify.annotations.NullMarked;
