package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.panels.assets.TransitiveLinkSearch;
import dev.espalier.reflect.internal.io.DecodedText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Scanner;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Keeps a command from replacing its input, a file that its input uses, or a file of another kind. */
final class OutputFileGuard {
    static final String FORCE_HELP = "Replace the output even if it is an input or a file of another kind.";

    /** The kind of an output file. JSON is recognized by a pattern, which also works with git's conflict markers. */
    enum Kind {
        ARCHIVE("a scene or a pack", "\"format\"\\s*:\\s*\"espalier\\.scene\""),
        SCHEMA("a game's schema", "\"format\"\\s*:\\s*\"espalier\\.schema\""),
        JSON_SCHEMA("a JSON Schema of scenes", "\"title\"\\s*:\\s*\"Espalier scene\""),
        TILED_MAP("a Tiled map", "<map\\s|\"orientation\"\\s*:"),
        IMAGE("a PNG image", "");

        private final String description;
        private final Pattern mark;

        Kind(String description, String mark) {
            this.description = description;
            this.mark = Pattern.compile(mark);
        }
    }

    private static final int HEAD_BYTES = 64;

    private final Path target;
    private final boolean replacesData;

    OutputFileGuard(Path target, boolean force) throws IOException {
        this.target = target;
        Optional<Path> project = force
                ? Optional.empty()
                : ProjectFiles.locate(target.toAbsolutePath().resolveSibling("."));
        if (project.isPresent()) {
            ProjectWriteGuard.inside(project.get().resolveSibling("."), target);
        }
        replacesData = !force && Files.isRegularFile(target) && Files.size(target) > 0;
    }

    /** Refuses a target that is one of the inputs, under any name, or that holds something else. */
    void check(Kind kind, List<Path> inputs) throws IOException {
        if (!replacesData) {
            return;
        }
        for (Path input : inputs) {
            if (Files.exists(input) && Files.isSameFile(input, target)) {
                throw refusal("is an input of this command");
            }
        }
        if (!holds(kind)) {
            throw refusal("is not " + kind.description);
        }
    }

    /** Refuses a target that is a prefab or a tileset of a scene, whose paths are relative to {@code holder}. */
    void checkUnused(Path holder, Supplier<byte[]> scene) throws IOException {
        if (replacesData && !PackFormat.matches(head())) {
            byte[] bytes = scene.get();
            if (!PackFormat.matches(bytes) && TransitiveLinkSearch.reaches(holder, bytes, target)) {
                throw refusal("is a file that the scene uses");
            }
        }
    }

    private boolean holds(Kind kind) throws IOException {
        byte[] head = head();
        if (PackFormat.matches(head)) {
            return kind == Kind.ARCHIVE;
        }
        if (kind == Kind.IMAGE) {
            return new String(head, StandardCharsets.ISO_8859_1).startsWith("\u0089PNG");
        }
        try (Scanner text = new Scanner(Files.newInputStream(target), DecodedText.charsetOf(head))) {
            return text.findWithinHorizon(kind.mark, 0) != null;
        }
    }

    private byte[] head() throws IOException {
        try (InputStream in = Files.newInputStream(target)) {
            return in.readNBytes(HEAD_BYTES);
        }
    }

    private CommandFailedException refusal(String reason) {
        return new CommandFailedException(
                target + " " + reason + ", so it was not replaced; name another file, or add --force");
    }
}
