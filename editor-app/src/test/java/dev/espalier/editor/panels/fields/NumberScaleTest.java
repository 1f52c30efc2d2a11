package dev.espalier.editor.panels.fields;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class NumberScaleTest {
    private static FieldDef field(String kind, String hints) {
        String type = "{'form': 'struct', 'fields': [{'name': 'n', 'kind': '" + kind + "'" + hints + "}]}";
        return TypeDef.of("T", JsonValueReader.parse(type.replace('\'', '"')))
                .fields()
                .get(0);
    }

    private static NumberScale scale(String kind, String hints) {
        FieldDef field = field(kind, hints);
        return new NumberScale(field.kind(), FieldHints.of(field), Value.of(0));
    }

    @Test
    void stepsAreExactAndStopAtTheEndsOfTheType() {
        assertThat(scale("long", "").moved(Value.of(9007199254740992L), BigDecimal.ONE))
                .isEqualTo(Value.of(9007199254740993L));
        assertThat(scale("long", "").moved(Value.of(Long.MAX_VALUE), BigDecimal.ONE))
                .isEqualTo(Value.of(Long.MAX_VALUE));
        assertThat(scale("byte", "").moved(Value.of(-120), BigDecimal.valueOf(-50)))
                .isEqualTo(Value.of(-128));
        assertThat(scale("double", "").moved(Value.of(0.1), new BigDecimal("0.2")))
                .isEqualTo(Value.of(0.3));
        assertThat(scale("float", "").moved(Value.of(Float.NaN), BigDecimal.ONE))
                .isEqualTo(Value.of(1f));
    }

    @Test
    void aSmallNumberIsShownWithoutAnExponentThatABoxCouldCutOff() {
        assertThat(scale("float", "").format(Value.of(1.25e-5f))).isEqualTo("0.0000125");
        assertThat(scale("double", "").format(Value.of(1e300))).isEqualTo("1E+300");
    }

    @Test
    void aSliderLandsOnItsStepsAndReachesBothEnds() {
        NumberScale scale = scale("float", ", 'min': 0.1, 'max': 1, 'step': 0.25");
        assertThat(scale.at(0.4)).isEqualTo(Value.of(0.35f));
        assertThat(scale.at(1)).isEqualTo(Value.of(1f));
        assertThat(scale.at(0.1)).isEqualTo(Value.of(0.1f));
        assertThat(scale("float", ", 'min': 0, 'max': 1").at(0.4567)).isEqualTo(Value.of(0.46f));
    }

    @Test
    void aRangeInRadiansIsTypedAndExplainedInDegrees() {
        String hints = ", 'min': 0, 'max': " + Math.PI + ", 'angle': 'radians'";
        FieldDef field = field("float", hints);
        Schema schema = Schema.of(List.of());
        assertThat(scale("float", hints).parse(schema, field.kind(), "180°")).isEqualTo(Value.of((float) Math.PI));
        assertThatThrownBy(() -> scale("float", hints).parse(schema, field.kind(), "181"))
                .hasMessage("181° is out of range; it must be from 0° to 180°");
        assertThatThrownBy(() -> scale("float", hints).parse(schema, field.kind(), "NaN"))
                .hasMessageContaining("out of range");
    }
}
