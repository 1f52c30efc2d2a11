package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideChoice;
import dev.espalier.editor.document.session.PrefabHost;
import java.net.URI;

/** The host of a world that has no instances of files. */
final class NoPrefabFiles implements PrefabHost {
    @Override
    public URI scene() {
        return null;
    }

    @Override
    public void openPrefab(URI source) {
        throw new AssertionError("opened " + source);
    }

    @Override
    public void apply(OverrideChoice choice) {
        throw new AssertionError("applied " + choice);
    }
}
