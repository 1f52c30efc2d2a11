package dev.espalier.reflect.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.internal.json.JsonValueReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecodedTextTest {
    private static final String JSON = "{\"name\": \"Épée 剣 🗡\"}\r\n";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void unicodeIsReadWithOrWithoutAMarkAndWrittenBackAsItCame(String charset) throws IOException {
        for (String mark : List.of("", "\uFEFF")) {
            byte[] bytes = (mark + JSON).getBytes(charset);

            DecodedText text = DecodedText.of(bytes);

            assertThat(text).hasToString(JSON);
            assertThat(text.encode(JSON)).isEqualTo(bytes);
            assertThat(JsonValueReader.parse(bytes)).isEqualTo(JsonValueReader.parse(JSON));
        }
    }

    @Test
    void aBadByteIsRefusedWithItsPlace() {
        byte[] latin = "{\r\n\r  \"é\": 1}".getBytes(StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> JsonValueReader.parseFile(latin))
                .hasMessageContaining("at line 3, column 4: this is not UTF-8 text; save the file as UTF-8");
    }

    @Test
    void aLegacyEncodingIsUsedOnlyForBytesThatAreNotUnicode() {
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1)) {
            DecodedText text = DecodedText.orLegacy("épée".getBytes(charset), StandardCharsets.ISO_8859_1);

            assertThat(text).hasToString("épée");
            assertThat(text.charset()).isEqualTo(charset);
        }
    }

    @Test
    void noBytesAndAMarkAloneAreEmptyText() throws IOException {
        assertThat(DecodedText.of(new byte[0])).hasToString("");
        assertThat(DecodedText.of("\uFEFF".getBytes(StandardCharsets.UTF_16LE))).hasToString("");
    }
}
