package dev.espalier.editor.document.project;

import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * This user's view settings for one scene, such as the camera. They are kept in the user's own folder, so that viewing
 * a scene changes nothing in git. Read them on any thread, then use them on the UI thread.
 */
public final class SceneViewState {
    private Value.Struct values;

    private SceneViewState(Value.Struct values) {
        this.values = values;
    }

    public static SceneViewState empty() {
        return new SceneViewState(Value.struct().build());
    }

    /** Blocks. What is missing or broken gives an empty state. */
    public static SceneViewState read(Path home, Path scene) {
        try {
            return new SceneViewState(JsonFiles.read(fileFor(home, scene)).asStruct());
        } catch (IOException | UncheckedIOException | ValueException missingOrBroken) {
            return empty();
        }
    }

    /** Makes the states follow a scene, or a folder of scenes, that has moved. Blocks. */
    public static void move(Path home, Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(to)) {
            for (Path file : files.toList()) {
                Path old = fileFor(home, from.resolve(to.relativize(file)));
                if (Files.exists(old)) {
                    Files.move(old, fileFor(home, file), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        } catch (NoSuchFileException movedAgain) {
            // An undo has already reverted the move, so the states are in the right place.
        }
    }

    /** The file that keeps a scene's state. */
    public static Path fileFor(Path home, Path scene) {
        return home.resolve("views")
                .resolve(UUID.nameUUIDFromBytes(scene.toString().getBytes(StandardCharsets.UTF_8)) + ".json");
    }

    /** What was put under a key, in this session or an earlier one; else the null value. It may have any shape. */
    public Value get(String key) {
        return values.get(key);
    }

    /** Cheap enough for every frame: the disk is written later. */
    public void put(String key, Value value) {
        values = values.with(key, value);
    }

    public Value.Struct toValue() {
        return values;
    }
}
