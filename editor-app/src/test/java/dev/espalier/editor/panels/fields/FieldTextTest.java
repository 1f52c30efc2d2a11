package dev.espalier.editor.panels.fields;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FieldTextTest {
    private static final Schema SCHEMA = Schema.fromValue(JsonValueReader.parse("""
        {"Mood": {"form": "enum", "constants": ["CALM", "ANGRY"]}, "Art": {"form": "asset", "constants": ["spring"]}}
        """));
    private static final List<String> PIECES = List.of("null", "\"", "\\", "\n", "\r", " ", "é", "1", "true", "{", "a");

    private static Value parse(String kind, String text) {
        return FieldText.parse(SCHEMA, Kind.parse(kind), text);
    }

    private static void assertReadsBack(String kind, Value value) {
        String text = FieldText.format(SCHEMA, Kind.parse(kind), value);
        assertThat(text).doesNotContain("\n", "\r");
        assertThat(parse(kind, text)).as("%s as %s", text, kind).isEqualTo(value);
    }

    @Test
    void whateverIsShownReadsBackAsTheSameValue() {
        Random random = new Random(7);
        for (int round = 0; round < 3000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(5), 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
            assertReadsBack("string", Value.of(text.toString()));
            assertReadsBack("any", Value.of(text.toString()));
            assertReadsBack("long", Value.of(random.nextLong() >> random.nextInt(64)));
            assertReadsBack("float", Value.of(Float.intBitsToFloat(random.nextInt())));
            assertReadsBack("double", Value.of(Double.longBitsToDouble(random.nextLong())));
            assertReadsBack("char", Value.of(String.valueOf((char) random.nextInt(round % 2 == 0 ? 128 : 65_536))));
        }
        assertReadsBack("double", Value.of(-0.0));
        assertReadsBack("string", Value.ofNull());
        assertReadsBack("int?", Value.ofNull());
        assertReadsBack("entity", new Value.Ref("12v3"));
        assertReadsBack("Art", JsonValueReader.parse("{\"$asset\": \"spring\"}"));
        assertReadsBack("list<int>", JsonValueReader.parse("[1, 2]"));
    }

    @Test
    void everydaySpellingsAreUnderstood() {
        assertThat(parse("float", " +.5 ")).isEqualTo(Value.of(0.5f));
        assertThat(parse("Mood", "angry")).isEqualTo(Value.of("ANGRY"));
        assertThat(parse("boolean", "Yes")).isEqualTo(Value.of(true));
        assertThat(parse("string", "\"quoted\"")).isEqualTo(Value.of("\"quoted\""));
    }

    @Test
    void aWrongEntrySaysWhatWasExpected() {
        assertThatThrownBy(() -> parse("int", ""))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("nothing");
        assertThatThrownBy(() -> parse("int", "1e999999999")).hasMessageContaining("whole number");
        assertThatThrownBy(() -> parse("float", "1,5")).hasMessageContaining("expected a number");
        assertThatThrownBy(() -> parse("Mood", "SAD")).hasMessageContaining("CALM, ANGRY");
    }
}
