package dev.espalier.editor.game.play;

import dev.espalier.editor.document.project.JsonFiles;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The run commands that this user has approved, by project folder. A project's files cannot add one. Blocks. */
record TrustedRunCommands(Path file) {
    boolean allows(Path folder, String command) {
        return read().get(folder.toString()).equals(Value.of(command));
    }

    void allow(Path folder, String command) throws IOException {
        JsonFiles.write(file, read().with(folder.toString(), Value.of(command)));
    }

    private Value.Struct read() {
        try {
            return JsonFiles.read(file).asStruct();
        } catch (IOException | UncheckedIOException | ValueException missingOrBroken) {
            return Value.struct().build();
        }
    }
}
