package dev.espalier.reflect.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.annotation.Tooltip;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaFilesTest {
    @Tooltip("Santé")
    record Health(int hp) {}

    @TempDir
    Path folder;

    private static Schema schema() {
        Registry registry = new Registry();
        registry.type(Health.class);
        return registry.schema();
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false", "UTF-16BE,false"})
    void theEncodingAndTheLineEndsDoNotMatter(Charset charset, boolean marked) throws IOException {
        String text = (marked ? "\uFEFF" : "") + SchemaFiles.text(schema()).replace("\n", "\r\n");

        assertThat(SchemaFiles.read(Files.writeString(folder.resolve("a"), text, charset)))
                .isEqualTo(schema());
    }

    @Test
    void commentsAndTrailingCommasAreSkipped() throws IOException {
        String text = "// Exported\n" + SchemaFiles.text(schema()).replaceFirst("\\s*}\\s*$", ", /* end */ }");

        assertThat(SchemaFiles.read(Files.writeString(folder.resolve("a"), text)))
                .isEqualTo(schema());
    }

    @Test
    void theProtocolsBareTypesAreASchemaToo() throws IOException {
        assertThat(SchemaFiles.read(Files.writeString(
                        folder.resolve("a"), schema().toValue().toString())))
                .isEqualTo(schema());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"format\": \"espalier.schema\", \"version\": 2}|newer",
                "{\"format\": \"espalier.scene\", \"version\": 1}|espalier.scene",
                "{\"A\": {\"form\": \"blob\"}}|A.form",
                "{\"A\": |line 1"
            })
    void aFaultIsNamedWithItsFile(String text, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.json"), text);

        assertThatThrownBy(() -> SchemaFiles.read(file)).hasMessageContainingAll("bad.json", cause);
    }
}
