package dev.espalier.editor.panels.palette;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PaletteCatalogTest {
    static final class Guard {
        final Array<Vector2> round = new Array<>();
    }

    @Test
    void aDesignersTypeIsPlacedInAGameThatKnowsNoShapesAndItsPathLoadsIntoVectors(@TempDir Path folder)
            throws IOException {
        TypeDef guard = TypeDef.of("Guard", JsonValueReader.parse("""
            {"form": "struct", "fields": [
              {"name": "round", "kind": "list<dev.espalier.ecs.level.Shape.Vertex>", "spatial": "path"}]}"""));
        Project project = ProjectFiles.read(Files.writeString(folder.resolve("espalier.json"), "{}"))
                .withType(guard);
        PaletteEntry entry = PaletteCatalog.of(Optional.empty(), Optional.empty(), Optional.of(project), false)
                .get(0);
        Path marker = Files.writeString(
                folder.resolve("marker.scene.json"), entry.content().scene());
        Path level = folder.resolve("level.scene.json");

        try (World bare = new World()) {
            Archives.graft(bare, ArchiveSource.of(marker));
            bare.apply(List.of(Edit.set(
                    "/Guard", "Guard", FieldPath.parse("round"), JsonValueReader.parse("[{\"x\": 3, \"y\": 4}]"))));
            Archives.pack(bare, level);
        }
        try (World game = new World()) {
            game.registry().type(Guard.class);
            Archives.unpack(game, level);
            assertThat(game.get(game.view(Guard.class).single(), Guard.class).round)
                    .containsExactly(new Vector2(3, 4));
        }
    }
}
