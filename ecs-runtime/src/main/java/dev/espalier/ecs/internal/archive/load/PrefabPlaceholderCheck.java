package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.reflect.internal.values.TypeNames;
import java.util.HashMap;
import java.util.Map;

/** Refuses to load prefab instances that were saved while their prefab was missing. */
final class PrefabPlaceholderCheck {
    private PrefabPlaceholderCheck() {}

    /** A pack, or a copy made in the editor, can hold a placeholder for a missing prefab. */
    static void refusePlaceholders(Archive archive, ProblemCollector problems) {
        Map<String, PrefabLink.Base> bases = new HashMap<>();
        for (ComponentTable table : archive.pools()) {
            for (int cell = 0; table.type().name().equals(TypeNames.PREFAB_INSTANCE) && cell < table.size(); cell++) {
                PrefabLink link = PrefabLink.of(table.value(cell), bases);
                if (link != null && link.template().incomplete()) {
                    throw problems.fatal(
                            EcsException.Reason.BAD_ARCHIVE,
                            archive.rows().describe(table.rows()[cell]) + ": this was saved while the prefab "
                                    + link.path()
                                    + ", or one in it, was missing; save it again once that file is back");
                }
            }
        }
    }
}
