package dev.espalier.editor.scene;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.ashley.core.Engine;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.inspector.levels.AshleyLevels;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the importers write, as the loaders of other engines see it. */
class ImportedLevelLoadTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"tiled/map.tmx|tiled.Door", "ldtk/game.ldtk|ldtk.Item"})
    void aGameNeedsClassesOnlyForThoseOfTheMap(String map, String classes, @TempDir Path folder) throws Exception {
        Converted.of(
                Path.of(getClass()
                        .getResource("/dev/espalier/editor/fuzz/" + map)
                        .toURI()),
                folder);

        assertThatThrownBy(() -> AshleyLevels.load(new Engine(), ArchiveSource.of(folder.resolve("out.scene.json"))))
                .hasMessageContaining("was found for " + classes + ";");
    }
}
