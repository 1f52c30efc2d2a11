package dev.espalier.editor.document.files;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Links the problems of a load to the entities that they concern. */
final class LoadFindings {
    private LoadFindings() {}

    /** Reads the world, so call it before a client has it. */
    static List<DocumentFinding> of(ArchiveFiles.Opened opened) {
        Map<String, String> handles =
                opened.problems().isEmpty() ? Map.of() : handlesById(WorldInternals.inside(opened.world()));
        return opened.problems().stream()
                .map(problem -> new DocumentFinding(
                        problem.severity() == ArchiveProblem.Severity.ERROR,
                        problem.entity() == null ? problem.message() : problem.entity() + ": " + problem.message(),
                        withoutFolder(problem.file())
                                + (problem.line() > 0 ? ":" + problem.line() + ":" + problem.column() : ""),
                        find(handles, problem.entity()),
                        null,
                        problem.isLoss()))
                .toList();
    }

    /** An import names its files in full, which would leave a row no room for the message. */
    private static String withoutFolder(String file) {
        return file.replaceFirst("^([A-Za-z]:)?[/\\\\](.*[/\\\\])?", "");
    }

    private static Map<String, String> handlesById(WorldAccess world) {
        Map<String, String> handles = new HashMap<>();
        long entity = world.entities().next(0);
        while (entity != HandleBits.NONE) {
            EntityOrigin origin = world.entities().origin(entity);
            handles.put(origin == null ? HandleBits.text(entity) : origin.id(), HandleBits.text(entity));
            entity = world.entities().next(HandleBits.index(entity) + 1);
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
