package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.ecs.internal.prefab.Link;
import java.util.HashMap;
import java.util.Map;

/** Refuses to load prefab instances that were saved while their prefab was missing. */
final class PrefabTies {
    private PrefabTies() {}

    /** A pack, or a copy made in the editor, can hold a placeholder for a missing prefab. */
    static void refusePlaceholders(Archive archive, Problems problems) {
        Map<String, Link.Base> bases = new HashMap<>();
        for (Table table : archive.pools()) {
            for (int cell = 0; table.type().name().equals(Link.INSTANCE) && cell < table.size(); cell++) {
                Link link = Link.of(table.value(cell), bases);
                if (link != null && link.template().incomplete()) {
                    throw problems.fatal(
                            EcsException.Reason.BAD_ARCHIVE,
                            Problems.Position.UNKNOWN,
                            archive.rows().describe(table.rows()[cell]) + ": this was saved while the prefab "
                                    + link.path()
                                    + ", or one in it, was missing; save it again once that file is back");
                }
            }
        }
    }
}
