package dev.espalier.editor.panels.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceFinderTest {
    @TempDir
    Path game;

    private Path write(String file, String text) throws IOException {
        Files.createDirectories(game.resolve(file).getParent());
        return Files.writeString(game.resolve(file), text);
    }

    private Optional<Path> find(String type, String file) throws IOException {
        Path top = SourceFinder.buildAround(game.resolve("assets"));
        return SourceFinder.find(new SourcePlace(type, "run", file, 2), List.of(top))
                .map(SourceFinder.SourceFile::path);
    }

    @Test
    void aFileIsFoundByItsPackageFromTheFolderThatTheGameRunsIn() throws IOException {
        write("settings.gradle", "");
        write("assets/map.tmx", "");
        write("build/copy/Poison.java", "package cave.rules;");
        write("core/src/cave/art/Poison.java", "package cave.art;");
        Path java = write("core/src/cave/rules/Poison.java", "\uFEFFpackage cave.rules;\r\nclass Poison {}");
        Path kotlin = write("core/src/systems.kt", "// Systems\npackage cave.`object`\n");

        assertThat(find("cave.rules.Poison$Dose", "Poison.java")).contains(java);
        assertThat(find("cave.object.Hunger", "systems.kt")).contains(kotlin);
        assertThat(find("other.Poison", "Poison.java")).isEmpty();
        assertThat(find("Poison", "../settings.gradle")).isEmpty();
    }
}
