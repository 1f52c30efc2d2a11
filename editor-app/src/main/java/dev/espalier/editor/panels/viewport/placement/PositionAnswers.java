package dev.espalier.editor.panels.viewport.placement;

import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.editor.document.project.JsonFiles;
import dev.espalier.editor.panels.viewport.mapping.PositionBinding;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** Keeps the fields that this user has chosen for a game in the user's own folder. Both methods block. */
final class PositionAnswers {

    private final Path file;

    /** Takes the name of the game's main class. */
    PositionAnswers(Path home, String game) {
        file = home.resolve("games").resolve(UUID.nameUUIDFromBytes(game.getBytes(StandardCharsets.UTF_8)) + ".json");
    }

    /** What is missing or broken gives none, and the user is asked again. */
    List<PositionBinding> read() {
        try {
            return JsonFiles.read(file).asStruct().get("positions").asList().stream()
                    .map(Value::asStruct)
                    .map(it -> new PositionBinding(
                            new PositionFields(
                                    it.get("type").asText(),
                                    FieldPath.parse(it.get("x").asText()),
                                    FieldPath.parse(it.get("y").asText())),
                            it.get("scale").asDouble(),
                            it.get("body").equals(Value.of(true)),
                            it.get("others").asStruct()))
                    .toList();
        } catch (IOException | UncheckedIOException | ValueException | IllegalArgumentException missingOrBroken) {
            return List.of();
        }
    }

    void write(List<PositionBinding> answers) {
        List<Value> stored = answers.stream()
                .<Value>map(it -> Value.struct()
                        .put("type", it.fields().type())
                        .put("x", it.fields().x().toString())
                        .put("y", it.fields().y().toString())
                        .put("scale", Value.of(it.scale()))
                        .put("body", Value.of(it.body()))
                        .put("others", it.others())
                        .build())
                .toList();
        try {
            JsonFiles.write(
                    file, Value.struct().put("positions", Value.items(stored)).build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
