package dev.espalier.reflect.internal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JsonValueReaderTest {
    @Test
    void textComesBackAsItWasSpelled() {
        String json = JsonValueReader.parse(
                        "{\"b\": [1.50, -0, 1e3, 123456789012345678901], \"a\": \"é\\n\\\"\", \"c\": null}")
                .toString();

        assertThat(json.replace(" ", ""))
                .isEqualTo("{\"b\":[1.50,-0,1e3,123456789012345678901],\"a\":\"é\\n\\\"\",\"c\":null}");
    }

    @Test
    void anyStringSurvivesBeingWrittenAsUtf8() {
        Random random = new Random(7);
        for (int i = 0; i < 500; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(6, 0, i % 2 == 0 ? 0x80 : 0x10000).forEach(unit -> text.append((char) unit));
            Value value = Value.of(text.toString());
            byte[] bytes = value.toString().getBytes(StandardCharsets.UTF_8);

            assertThat(JsonValueReader.parse(new String(bytes, StandardCharsets.UTF_8)))
                    .isEqualTo(value);
        }
    }

    @Test
    void onlyALoneEntityKeyIsAReference() {
        assertThat(JsonValueReader.parse("{\"$entity\": \"12v3\"}")).isEqualTo(new Value.Ref("12v3"));
        assertThat(JsonValueReader.parse("{\"$entity\": \"12v3\", \"x\": 1}")).isInstanceOf(Value.Struct.class);
    }

    @Test
    void brokenTextIsRefusedWithItsPlace() {
        for (String broken : List.of("", "{\"a\": 1, \"a\": 2}", "[1,", "1 2", "NaN")) {
            assertThatThrownBy(() -> JsonValueReader.parse(broken))
                    .isInstanceOf(ValueException.class)
                    .hasMessageStartingWith("not valid JSON")
                    .hasMessageNotContaining("`");
        }
        assertThatThrownBy(() -> JsonValueReader.parse("[".repeat(300)))
                .hasMessageContainingAll("column 273", "nesting limit");
        assertThatThrownBy(() -> JsonValueReader.parse("{\n  \"a\": ?}")).hasMessageContaining("line 2, column 8");
    }

    @Test
    void handlesHaveOneTextEach() {
        assertThat(HandleBits.text(HandleBits.of(12, 3))).isEqualTo("12v3");
        assertThat(HandleBits.parse(HandleBits.text(-1L))).isEqualTo(-1L);
        assertThat(Stream.of("", "v1", "1v", "-1v1", "+1v1", "hero", "99999999999v1")
                        .map(HandleBits::parse))
                .containsOnly(HandleBits.NONE);
    }
}
