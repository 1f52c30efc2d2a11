package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.document.session.PrefabHost;
import dev.espalier.reflect.value.Value;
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
    public void apply(Value.Struct choice) {
        throw new AssertionError("applied " + choice);
    }
}
