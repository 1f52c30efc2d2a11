package dev.espalier.editor.panels.viewport.offscreen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.session.ChangeMarks.Meaning;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.merge.git.MergeSceneFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeOutlinesTest {
    @TempDir
    Path folder;

    private Path scene(String name, String cells, int x, String third) throws IOException {
        return Files.writeString(folder.resolve(name + ".scene.json"), """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "floor", "components": {"Transform2D": {"x": 100}, "IntGrid": {"cells": {"0,0": "%s", "encoding": "runs"}}}},
                  {"id": "a", "components": {"Transform2D": {"x": %d}, "Shape": {"width": 4, "height": 4, "strokeWidth": 0}}},
                  {"id": "%s", "components": {"Transform2D": {"x": %d}}}]}""".formatted(cells, x, third, x + 1));
    }

    @Test
    void entitiesAreMarkedWhereEachVersionHasThemAndPaintedCellsByRows() throws IOException {
        Path older = scene("older", "1 1 1 1", 10, "gone");
        Path newer = scene("newer", "1 2 2 1", 50, "new");

        assertThat(ChangeOutlines.between(
                        LevelImporter.read(older),
                        LevelImporter.read(newer),
                        MergeSceneFiles.compare(older, newer),
                        Meaning.CHANGED))
                .map(mark -> mark.meaning() + " "
                        + Arrays.stream(mark.corners()[0]).min().orElseThrow() + " to "
                        + Arrays.stream(mark.corners()[0]).max().orElseThrow())
                .containsExactlyInAnyOrder(
                        "OTHER_VERSION 8.0 to 12.0",
                        "CHANGED 48.0 to 52.0",
                        "OTHER_VERSION 11.0 to 11.0",
                        "ADDED 51.0 to 51.0",
                        "CHANGED 116.0 to 148.0");
    }
}
