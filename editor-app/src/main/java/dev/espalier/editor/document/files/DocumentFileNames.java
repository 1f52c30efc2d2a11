package dev.espalier.editor.document.files;

import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.shell.settings.EditorSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses names and folders for documents' files. */
public final class DocumentFileNames {
    private DocumentFileNames() {}

    static String of(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** A file's canonical path, so that a save writes through a symbolic link and the link opens no second tab. */
    public static Path canonical(Path file) throws IOException {
        Path absolute = file.toAbsolutePath();
        Path folder = absolute.getParent();
        if (Files.exists(absolute)) {
            return absolute.toRealPath();
        }
        return folder != null && Files.exists(folder) ? folder.toRealPath().resolve(of(absolute)) : absolute;
    }

    /** A file name made from a title or a world's name, which may hold anything. */
    static String suggest(String name, String format) {
        if (format.equals(TiledMapFile.FORMAT)) {
            return name;
        }
        String stem =
                name.replaceFirst("(?i)(\\.scene)?\\.json$|\\.pack$", "").replaceAll("[\\\\/:*?\"<>|\\p{Cntrl}]", "_");
        return stem + (format.equals("pack") ? ".pack" : ".scene.json");
    }

    /** Where a chooser starts: beside the document, or else beside the file used last. */
    static @Nullable Path folder(@Nullable EditorDocument document, EditorSettings settings) {
        if (document != null && document.folder() != null) {
            return document.folder();
        }
        return settings.recent().isEmpty() ? null : settings.recent().get(0).getParent();
    }

    static List<DocumentFinding> findings(List<String> warnings, String place) {
        return warnings.stream()
                .map(warning -> new DocumentFinding(false, warning, place, null))
                .toList();
    }
}
