package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.editor.panels.viewport.mapping.PositionBinding;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ScaleAndAngleMappingTest {

    record Pos(float x, float y) {}

    record Scale(float scale) {}

    record ScaleComponent(float x, float y) {}

    record Angle(float rotation, int ox, int oy) {}

    record RotationComponent(float radians) {}

    record Rotation(float value) {}

    record TimeScale(float scale) {}

    private static List<String> mapped(Class<?> type) {
        Registry registry = new Registry();
        registry.type(Pos.class);
        registry.type(type);
        PositionBinding position = new PositionBinding(
                new PositionFields("Pos", FieldPath.parse("x"), FieldPath.parse("y")),
                1,
                false,
                Value.struct().build());
        return ResolvedMappings.of(Optional.empty(), registry.schema(), List.of(position), 0).mapping().types().stream()
                .skip(1)
                .flatMap(each -> each.slots().entrySet().stream())
                .map(slot -> slot.getKey().key() + " " + slot.getValue().path() + " "
                        + Math.round(slot.getValue().unit()))
                .sorted()
                .toList();
    }

    @Test
    void aScaleOrAnAngleInAComponentOfItsOwnIsMapped() {
        assertThat(mapped(Scale.class)).containsExactly("scaleX scale 1", "scaleY scale 1");
        assertThat(mapped(ScaleComponent.class)).containsExactly("scaleX x 1", "scaleY y 1");
        assertThat(mapped(Angle.class)).containsExactly("rotation rotation 1");
        assertThat(mapped(RotationComponent.class)).containsExactly("rotation radians 57");
    }

    @Test
    void anAngleOfUnknownUnitAndAnotherKindOfScaleAreNot() {
        assertThat(mapped(Rotation.class)).isEmpty();
        assertThat(mapped(TimeScale.class)).isEmpty();
    }
}
