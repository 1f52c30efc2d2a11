package dev.espalier.ecs.internal.level.assets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalFileReaderTest {
    @TempDir
    Path folder;

    @Test
    void filesAndJarEntriesAreReadWhateverTheirNames() throws IOException {
        Path file = Files.writeString(folder.resolve("a b#.png"), "file");
        Path jar = folder.resolve("my game.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry("art/hé ro.png"));
            out.write("entry".getBytes(UTF_8));
        }

        assertThat(LocalFileReader.bytes(file.toUri().toString()))
                .asString(UTF_8)
                .isEqualTo("file");
        assertThat(LocalFileReader.bytes("jar:" + jar.toUri() + "!/art/hé%20ro.png"))
                .asString(UTF_8)
                .isEqualTo("entry");
        assertThatThrownBy(() -> LocalFileReader.bytes("jar:" + jar.toUri() + "!/no.png"))
                .hasMessageEndingWith("holds no no.png");
        assertThatThrownBy(() -> LocalFileReader.bytes(folder.toUri().toString()))
                .hasMessageStartingWith("there is no file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"madeup:%s", "jar:madeup:%s!/a.png", "file:///%s"})
    void anyOtherKindOfUriIsRefusedEvenWhenItsPathExists(String pattern) throws IOException {
        String path = Files.writeString(folder.resolve("a.png"), "file").toUri().getRawPath();

        assertThatThrownBy(() -> LocalFileReader.bytes(pattern.replace("%s", path)))
                .hasMessageStartingWith("only files on this machine are read");
    }
}
