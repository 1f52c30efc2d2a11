package dev.espalier.editor.document.project;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cache of projects, each reread only when one of its files has changed. Blocks on the disk; any thread. */
public final class ProjectCache {
    private record Read(Project project, List<FileStamp> stamps) {}

    private final Map<Path, Read> known = new HashMap<>();

    /** The project that a folder lies in, as it is on disk now. */
    public synchronized Optional<Project> around(@Nullable Path folder) {
        return Optional.ofNullable(folder).flatMap(ProjectFiles::locate).map(this::at);
    }

    private Project at(Path file) {
        Read last = known.get(file);
        // The stamps are taken before reading, so that a write in between is seen next time.
        List<FileStamp> stamps = last == null ? List.of() : ProjectFiles.stamps(last.project());
        if (last != null && stamps.equals(last.stamps())) {
            return last.project();
        }
        Project fresh = ProjectFiles.read(file);
        Project project = last != null && fresh.equals(last.project()) ? last.project() : fresh;
        known.put(file, new Read(project, stamps));
        return project;
    }
}
