package dev.espalier.editor.panels.hierarchy;

import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** Gives the rows of the hierarchy small pictures of their entities. For the UI thread. */
public interface EntityThumbnails {

    /** Whether any entity has a picture. */
    boolean isOffered();

    /** The icon of what an entity is, for one that has no picture; null if nothing is known of it. */
    default @Nullable Ikon iconOf(long entity) {
        return null;
    }

    @Nullable
    Image of(long entity);

    /** Listens for as long as the tab lives. */
    void onChange(Runnable listener);
}
