package dev.espalier.editor.panels.levels;

import dev.espalier.editor.document.FileDocument;
import java.nio.file.Path;

/** Names a level: a whole file, or an entity of the open scene that holds several. */
public sealed interface LevelKey {
    record OfFile(Path file) implements LevelKey {}

    record OfRoom(FileDocument document, long entity) implements LevelKey {}
}
