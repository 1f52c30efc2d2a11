package dev.espalier.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class McpResultTextTest {
    private static Value value(Random random, int size) {
        if (size <= 1) {
            return random.nextInt(50) == 0 ? Value.of("😀\"".repeat(random.nextInt(9000))) : Value.of(random.nextInt());
        }
        int count = 1 + random.nextInt(random.nextBoolean() ? 3 : size);
        List<Value> parts = Stream.generate(() -> value(random, (size - 1) / count))
                .limit(count)
                .toList();
        if (random.nextBoolean()) {
            return Value.items(parts);
        }
        Value.Struct.Builder struct = Value.struct();
        for (int i = 0; i < count; i++) {
            struct.put("field" + i, parts.get(i));
        }
        return struct.build();
    }

    @Test
    void everyResultFitsAndIsWholeOrSaysWhatIsMissing() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            Value.Struct result = Value.struct()
                    .put("value", value(random, 1 << random.nextInt(12)))
                    .build();
            String text = McpResultText.of(result);
            assertThat(text).as("seed %d", seed).hasSizeLessThanOrEqualTo(McpResultText.MAX_CHARACTERS);
            assertThat(JsonValueReader.parse(text).equals(result))
                    .as("seed %d", seed)
                    .isNotEqualTo(text.contains(" more "))
                    .isEqualTo(result.toString().length() <= McpResultText.MAX_CHARACTERS);

            List<Value> rows =
                    Stream.generate(() -> value(random, 100)).limit(30).toList();
            Value.Struct page = McpResultText.page(result, rows, 40, false);
            int kept = page.get("rows").asList().size();
            assertThat(McpResultText.of(page))
                    .as("seed %d", seed)
                    .hasSizeLessThanOrEqualTo(McpResultText.MAX_CHARACTERS);
            assertThat(kept).isPositive();
            assertThat(page.get("next")).isEqualTo(kept == rows.size() ? Value.ofNull() : Value.of(40 + kept));
        }
    }
}
