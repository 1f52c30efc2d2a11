package dev.espalier.editor.game.tweaks;

import dev.espalier.ecs.internal.inspect.tweak.TweakSet;
import dev.espalier.editor.document.project.JsonFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sets of tweaks that this user keeps for one game, a file each. Its methods block. */
record TweakFiles(Path folder) {
    /** @param program identifies the game across its runs */
    static TweakFiles of(Path home, String program) {
        return new TweakFiles(home.resolve("tweaks")
                .resolve(UUID.nameUUIDFromBytes(program.getBytes(StandardCharsets.UTF_8))
                        .toString()));
    }

    static boolean isName(String name) {
        return name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} _-]{0,59}");
    }

    Path fileOf(String name) {
        return folder.resolve(name + TweakSet.SUFFIX);
    }

    /** In the order of their names. A file that cannot be read is left out and reported. */
    List<TweakSet> all(Consumer<IOException> problems) throws IOException {
        List<TweakSet> sets = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.filter(each -> each.toString().endsWith(TweakSet.SUFFIX))
                        .sorted()
                        .toList()) {
                    try {
                        sets.add(TweakSet.read(file));
                    } catch (IOException e) {
                        problems.accept(e);
                    }
                }
            }
        }
        return sets;
    }

    @Nullable
    TweakSet find(String name) throws IOException {
        return Files.exists(fileOf(name)) ? TweakSet.read(fileOf(name)) : null;
    }

    /** A set with no tweaks is deleted. */
    void write(TweakSet set) throws IOException {
        TweakSet.check(set.tweaks());
        if (set.tweaks().isEmpty()) {
            Files.deleteIfExists(fileOf(set.name()));
        } else {
            JsonFiles.write(fileOf(set.name()), set.toValue());
        }
    }
}
