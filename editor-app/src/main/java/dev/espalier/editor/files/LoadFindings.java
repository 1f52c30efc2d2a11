package dev.espalier.editor.files;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.Problem;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.editor.document.Finding;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Links the problems of a load to the entities that they concern. */
final class LoadFindings {
    private LoadFindings() {}

    /** Reads the world, so call it before a client has it. */
    static List<Finding> of(ArchiveFiles.Opened opened) {
        Map<String, String> handles =
                opened.problems().isEmpty() ? Map.of() : handlesById(LocalWorld.of(opened.world()));
        return opened.problems().stream()
                .map(problem -> new Finding(
                        problem.severity() == Problem.Severity.ERROR,
                        problem.entity() == null ? problem.message() : problem.entity() + ": " + problem.message(),
                        withoutFolder(problem.file())
                                + (problem.line() > 0 ? ":" + problem.line() + ":" + problem.column() : ""),
                        find(handles, problem.entity())))
                .toList();
    }

    /** An import names its files in full, which would leave a row no room for the message. */
    private static String withoutFolder(String file) {
        return file.replaceFirst("^([A-Za-z]:)?[/\\\\](.*[/\\\\])?", "");
    }

    private static Map<String, String> handlesById(WorldAccess world) {
        Map<String, String> handles = new HashMap<>();
        long entity = world.entities().next(0);
        while (entity != Handles.NONE) {
            Origin origin = world.entities().origin(entity);
            handles.put(origin == null ? Handles.text(entity) : origin.id(), Handles.text(entity));
            entity = world.entities().next(Handles.index(entity) + 1);
        }
        return handles;
    }

    /** A problem names its entity as {@code id} or {@code name (id)}, and either part may hold brackets of its own. */
    private static @Nullable String find(Map<String, String> handles, @Nullable String described) {
        if (described == null) {
            return null;
        }
        String found = handles.get(described);
        int open = described.endsWith(")") ? described.indexOf(" (") : -1;
        while (found == null && open >= 0) {
            found = handles.get(described.substring(open + 2, described.length() - 1));
            open = described.indexOf(" (", open + 1);
        }
        return found;
    }
}
