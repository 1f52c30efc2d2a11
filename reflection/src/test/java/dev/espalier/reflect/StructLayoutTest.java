package dev.espalier.reflect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.Fixtures.Everything;
import dev.espalier.reflect.Fixtures.Item;
import dev.espalier.reflect.Fixtures.Mood;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StructLayoutTest {
    private final Registry registry = new Registry();

    @Test
    void accessorsCarryEveryPrimitiveUnboxed() {
        TypeInfo<Everything> type = registry.type(Everything.class);
        StructLayout layout = StructLayout.of(type);
        List<FieldAccessor> fields = layout.accessors();
        Everything from = Fixtures.random(new Random(6));
        Object[] made = new Object[1];
        layout.newInstances(made);
        Everything to = (Everything) made[0];

        for (FieldAccessor field : fields.subList(0, 8)) {
            if (field.type() == long.class || field.type() == double.class) {
                long[] cell = new long[1];
                field.getLongs(new Object[] {from}, 1, cell, 0);
                field.setLongs(made, cell, 0);
            } else {
                int[] cell = new int[1];
                field.getInts(new Object[] {from}, 1, cell, 0);
                field.setInts(made, cell, 0);
            }
        }
        for (int i = 8; i < layout.size(); i++) {
            fields.get(i)
                    .set(
                            to,
                            layout.decode(
                                    i, layout.encode(i, from), fields.get(i).get(to), new ObjectDecoder()));
        }

        assertThat(type.toValue(to)).isEqualTo(type.toValue(from));
        assertThat(fields.get(2).getBits(from)).isEqualTo(from.small);
    }

    @Test
    void aRecordIsReadByAccessorAndBuiltFromItsFields() {
        StructLayout layout = StructLayout.of(registry.type(Item.class));
        Object item = layout.construct(new Object[] {"rope", 3});

        assertThat(item).isEqualTo(new Item("rope", 3));
        assertThat(layout.accessor(1).getBits(item)).isEqualTo(3);
        assertThatThrownBy(() -> layout.accessor(1).setInts(new Object[] {item}, new int[] {4}, 0))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThat(StructLayout.of(registry.type(Mood.class))).isNull();
    }
}
