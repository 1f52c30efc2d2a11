package dev.espalier.editor.document.levels;

import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the links of a whole project follow entities that have a new id or a new level. */
public final class LinkRetargeter {
    private LinkRetargeter() {}

    /**
     * Rewrites the links as part of a {@link ProjectEdit}. One that now leads into its own level becomes a plain reference.
     *
     * @param moved the new address by the old one
     * @return how many links changed
     */
    public static int retarget(LevelFiles files, Map<EntityAddress, EntityAddress> moved) throws IOException {
        if (moved.isEmpty()) {
            return 0;
        }
        Set<Path> holders = new LinkedHashSet<>();
        moved.forEach((before, after) -> holders.addAll(List.of(before.file(), after.file())));
        holders.removeIf(file -> !Files.exists(file));
        if (files.project().isPresent()) {
            holders.addAll(ProjectLevels.withPrefabs(files.project().get()));
        }
        int changed = 0;
        for (Path file : holders) {
            if (files.mayHoldLinks(file)) {
                try (OpenedLevel level = files.open(file)) {
                    changed += retarget(level, moved);
                }
            }
        }
        return changed;
    }

    private static int retarget(OpenedLevel level, Map<EntityAddress, EntityAddress> moved) {
        boolean receives =
                moved.values().stream().anyMatch(after -> after.file().equals(level.file()));
        Map<EntityReference, Value> values = new LinkedHashMap<>();
        for (EntityReference reference : level.references()) {
            EntityAddress before = reference.address();
            if (before == null) {
                continue;
            }
            EntityAddress after = moved.getOrDefault(before, before);
            String local = receives && after.file().equals(level.file()) ? level.handleOf(after.id()) : null;
            if (local != null || !after.equals(before)) {
                values.put(reference, local != null ? new Value.Ref(local) : after.linkFrom(reference.base()));
            }
        }
        level.replace(values);
        return values.size();
    }
}
