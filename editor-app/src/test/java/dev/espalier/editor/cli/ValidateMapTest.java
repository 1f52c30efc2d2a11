package dev.espalier.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateMapTest {
    private static final String MAP = """
            <map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
             %s
             <objectgroup id="1" name="Things"><object id="1" name="Door" x="4" y="8"/></objectgroup>
            </map>
            """;

    @Test
    void aTiledMapIsCheckedAsTheEditorOpensIt(@TempDir Path folder) throws IOException {
        Path good = Files.writeString(folder.resolve("good.tmx"), MAP.formatted(""));
        Path lacking = Files.writeString(
                folder.resolve("lacking.tmx"), MAP.formatted("<tileset firstgid='1' source='gone.tsx'/>"));
        Path broken = Files.writeString(folder.resolve("broken.tmx"), MAP.formatted("<layer>"));

        Run run = Run.espalier("validate", lacking, broken, good);

        assertThat(run.code()).isOne();
        assertThat(run.out().lines()).containsExactly(good + ": ok");
        assertThat(run.err()).contains("gone.tsx", "broken.tmx:4:");
    }
}
