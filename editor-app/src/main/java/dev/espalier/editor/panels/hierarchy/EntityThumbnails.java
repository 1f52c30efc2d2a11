package dev.espalier.editor.panels.hierarchy;

import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** Gives the rows of the hierarchy small pictures of their entities. For the UI thread. */
public interface EntityThumbnails {

    /** Whether any entity has one, so that every row keeps room for it. */
    boolean isOffered();

    @Nullable
    Image of(long entity);

    /** Listens for as long as the tab lives. */
    void onChange(Runnable listener);
}
