package dev.espalier.editor.panels.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdeLauncherTest {
    @TempDir
    Path folder;

    private Path program(String name) throws IOException {
        Path file = Files.createFile(folder.resolve(name));
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    @Test
    void theFirstKnownProgramGetsItsOwnArguments() throws IOException {
        Path file = folder.resolve("A.java");
        Path idea = program("idea64.exe");
        Path code = program("code");
        assertThat(IdeLauncher.command(null, Stream.of(program("codec"), idea, code), file, 41))
                .containsExactly(idea.toString(), "--line", "41", file.toString());
        assertThat(IdeLauncher.command("", Stream.of(code), file, 41))
                .containsExactly(code.toString(), "--goto", file + ":41");
        assertThatThrownBy(() -> IdeLauncher.command(null, Stream.of(), file, 41))
                .hasMessageContaining("ESPALIER_IDE");
    }

    @Test
    void aFileNameStaysOneArgumentOfTheUsersOwnCommand() throws IOException {
        Path file = folder.resolve("a b; $(c) {line}.kt");
        assertThat(IdeLauncher.command("\"my editor\" +{line} {file}", Stream.of(), file, 7))
                .containsExactly("my editor", "+7", file.toString());
    }
}
