package dev.espalier.editor.document.session;

import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideChoice;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Gives a panel access to the files of a world's prefabs. For the UI thread; it reports its own failures. */
public interface PrefabHost {
    /** The file that paths are relative to, for entities that came from none. */
    @Nullable
    URI scene();

    /** Opens the prefab that the world knows by this URI in a tab. */
    void openPrefab(URI source);

    /** Writes overrides into their prefab, as one step. Takes the params of {@code prefab.extract}. */
    void apply(OverrideChoice choice);
}
