package dev.espalier.editor.panels.search;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.editor.document.levels.EntityAddress;
import dev.espalier.editor.document.levels.LevelFiles;
import dev.espalier.editor.document.levels.OpenedLevel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the references to an entity, in its own level and in the project's other scenes. It blocks. */
final class EntityUsages {
    private EntityUsages() {}

    static ProjectMatches find(LevelFiles files, List<Path> scenes, EntityAddress target) {
        List<ProjectMatches> parts = new ArrayList<>();
        for (Path file : Stream.concat(Stream.of(target.file()), scenes.stream())
                .distinct()
                .toList()) {
            try {
                if (file.equals(target.file()) || files.mayHoldLinks(file)) {
                    try (OpenedLevel level = files.open(file)) {
                        parts.add(find(level, target));
                    }
                }
            } catch (IOException | UncheckedIOException | EcsException e) {
                parts.add(ProjectMatches.skipping(file, e));
            }
        }
        return ProjectMatches.sum(parts);
    }

    private static ProjectMatches find(OpenedLevel level, EntityAddress target) {
        String local = level.file().equals(target.file()) ? level.handleOf(target.id()) : null;
        List<ProjectMatches.Row> rows = level.references().stream()
                .filter(reference ->
                        target.equals(reference.address()) || (local != null && local.equals(reference.localTarget())))
                .map(reference -> new ProjectMatches.Row(
                        new EntityAddress(level.file(), level.ids().getOrDefault(reference.entity(), "")),
                        level.nameOf(reference.entity()),
                        reference.field(),
                        reference.component()))
                .toList();
        return ProjectMatches.ofLevel(rows, rows.size());
    }
}
