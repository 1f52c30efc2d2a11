package dev.espalier.reflect.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.internal.json.JsonValueReader;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumTest {
    @Test
    void everyNumberIsReadBackExactly() {
        Random random = new Random(9);
        for (int i = 0; i < 5000; i++) {
            float single = Float.intBitsToFloat(random.nextInt());
            double wide = Double.longBitsToDouble(random.nextLong());
            long whole = random.nextLong() >> random.nextInt(64);

            assertThat(Float.compare(
                            JsonValueReader.parse(Value.of(single).toString()).asFloat(), single))
                    .isZero();
            assertThat(Double.compare(
                            JsonValueReader.parse(Value.of(wide).toString()).asDouble(), wide))
                    .isZero();
            assertThat(JsonValueReader.parse(Value.of(whole).toString()).asLong())
                    .isEqualTo(whole);
        }
    }

    @Test
    void digitsAreTheShortestEvenWhereTheJdkGivesMore() {
        assertThat(Value.of(Double.parseDouble("2e23"))).hasToString("2.0E23");
        assertThat(Value.of(0.1f).asDouble()).isEqualTo(0.1);
    }

    @Test
    void numbersAreEqualWhenSpelledAlike() {
        assertThat(Num.parse("1.5")).isEqualTo(Value.of(1.5f)).hasSameHashCodeAs(Value.of(1.5));
        assertThat(Value.of(1)).isNotEqualTo(Value.of(1f));
    }

    @Test
    void aNumberThatDoesNotFitIsRefused() {
        assertThat(Num.parse("1.0e2").asLong()).isEqualTo(100);
        for (String text : List.of("1.5", "9223372036854775808", "1e999999999", "1e-999999999")) {
            assertThatThrownBy(() -> Num.parse(text).asLong()).hasMessageContaining("whole number");
        }
        assertThatThrownBy(() -> Num.parse("1e39").asFloat()).hasMessageContaining("fits in a float");
    }
}
