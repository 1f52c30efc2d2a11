package dev.espalier.editor.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GdxRendererTest {
    @Test
    void theManualsRendererCompilesAgainstLibGdx(@TempDir Path folder) throws IOException {
        String page = Files.readString(Path.of("../docs/runtime/levels-in-a-game.md"));
        int start = page.indexOf("import com.badlogic");
        Path source = Files.writeString(
                folder.resolve("GdxRenderer.java"), page.substring(start, page.indexOf("```", start)));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int exit = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        messages,
                        messages,
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());
        assertThat(exit).as(messages.toString(UTF_8)).isZero();
        assertThat(folder.resolve("GdxRenderer.class")).exists();
    }
}
