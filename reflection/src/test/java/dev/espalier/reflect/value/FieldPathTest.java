package dev.espalier.reflect.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.internal.json.JsonValueReader;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FieldPathTest {
    @Test
    void anyPathIsReadBackFromItsText() {
        List<String> keys = List.of("hp", "", "fire resistance", "a.b", "[0]", "\"", "\\", "é", "$type", "7");
        Random random = new Random(8);
        for (int i = 0; i < 500; i++) {
            FieldPath path = FieldPath.root();
            for (int steps = random.nextInt(5); steps > 0; steps--) {
                path = random.nextBoolean()
                        ? path.index(random.nextInt(99))
                        : path.key(keys.get(random.nextInt(keys.size())));
            }
            assertThat(FieldPath.parse(path.toString())).isEqualTo(path);
        }
    }

    @Test
    void aMalformedPathIsRefusedWithItsColumn() {
        for (String broken : List.of("a..b", "a.", "a[", "a[x]", "a[-1]", "a[\"b", "a[0]b", "a[99999999999]")) {
            assertThatThrownBy(() -> FieldPath.parse(broken), "%s", broken)
                    .isInstanceOf(ValueException.class)
                    .hasMessageContaining("column");
        }
    }

    @Test
    void setGivesACopyAndMayAddOnlyTheLastKey() {
        Value whole = JsonValueReader.parse("{\"items\": [{\"count\": 1}]}");

        assertThat(FieldPath.parse("items[0].name").set(whole, Value.of("x")))
                .isEqualTo(JsonValueReader.parse("{\"items\": [{\"count\": 1, \"name\": \"x\"}]}"));
        assertThat(FieldPath.parse("items[0].count").get(whole)).isEqualTo(Value.of(1));
        assertThatThrownBy(() -> FieldPath.parse("bag.count").set(whole, whole)).hasMessage("bag: no such field");
        assertThatThrownBy(() -> FieldPath.parse("items[1]").get(whole))
                .hasMessage("items[1]: no such item; the list has 1");
    }
}
