package dev.espalier.editor.game.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlatTransformEditsTest {
    @Test
    void aPlaceInTheWorldIsKeptAsAPlaceUnderTheParents() {
        byte[] scene = """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "map", "components": {"Transform2D": {"x": 100, "rotation": 90}}},
                  {"id": "crate", "parent": "map", "components": {"Transform2D": {"x": 5}}}]}""".getBytes(StandardCharsets.UTF_8);
        SceneContents inFile = SceneContents.of(
                WorldInternals.inside(ArchiveFiles.open(scene, null, "a").world()));
        List<EntityChange> edits = List.of(
                new EntityChange.FieldChanged("crate", TypeNames.TRANSFORM, FieldPath.parse("x"), null, Value.of(97f)),
                new EntityChange.FieldChanged("crate", TypeNames.TRANSFORM, FieldPath.parse("y"), null, Value.of(8f)));

        Value.Struct kept = inFile.with(FlatTransformEdits.inParentSpace(inFile, edits))
                .item("crate")
                .components()
                .get(TypeNames.TRANSFORM)
                .asStruct();

        assertThat(Stream.of("x", "y", "rotation", "scaleY")
                        .map(field -> kept.get(field).asDouble()))
                .containsExactly(8.0, 3.0, 0.0, 1.0);
    }
}
