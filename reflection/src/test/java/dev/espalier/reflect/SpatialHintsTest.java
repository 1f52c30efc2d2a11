package dev.espalier.reflect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.reflect.annotation.ShownWhen;
import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpatialHintsTest {
    record Stop(float x, float y) {}

    record Guard(
            @Spatial(value = Spatial.Form.LOOP, relative = true)
            List<Stop> route,

            @Spatial(value = Spatial.Form.POINT, cell = 16) Stop post,
            boolean watches,
            @ShownWhen(field = "watches") float sight) {}

    record Broken(
            @Spatial(value = Spatial.Form.POINT, cell = -1) Stop post) {}

    private final Registry registry = new Registry();

    @Test
    void annotationsAndConfigurationReachTheSchema() {
        registry.configure(Guard.class).field("sight", field -> field.spatial(Spatial.Form.RADIUS, false));
        List<FieldDef> fields = registry.type(Guard.class).def().fields();

        assertEquals(Spatial.Form.LOOP, fields.get(0).spatialForm());
        assertTrue(fields.get(0).isRelative());
        assertEquals(16, fields.get(1).cellSize());
        assertFalse(fields.get(1).isRelative());
        assertNull(fields.get(2).spatialForm());
        assertEquals(Spatial.Form.RADIUS, fields.get(3).spatialForm());
    }

    @Test
    void aFieldAppliesOnlyWhileItsConditionHolds() {
        FieldDef sight = registry.type(Guard.class).def().fields().get(3);

        assertTrue(sight.appliesTo(Value.struct().put("watches", Value.of(true)).build()));
        assertFalse(
                sight.appliesTo(Value.struct().put("watches", Value.of(false)).build()));
    }

    @Test
    void aNegativeCellIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> registry.type(Broken.class));
    }
}
