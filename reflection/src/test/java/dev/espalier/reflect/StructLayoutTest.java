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

        fields.get(0).setBoolean(to, fields.get(0).getBoolean(from));
        fields.get(1).setByte(to, fields.get(1).getByte(from));
        fields.get(2).setShort(to, fields.get(2).getShort(from));
        fields.get(3).setChar(to, fields.get(3).getChar(from));
        fields.get(4).setInt(to, fields.get(4).getInt(from));
        fields.get(5).setLong(to, fields.get(5).getLong(from));
        fields.get(6).setFloat(to, fields.get(6).getFloat(from));
        fields.get(7).setDouble(to, fields.get(7).getDouble(from));
        for (int i = 8; i < layout.size(); i++) {
            fields.get(i)
                    .set(
                            to,
                            layout.decode(
                                    i, layout.encode(i, from), fields.get(i).get(to), new ObjectDecoder()));
        }

        assertThat(type.toValue(to)).isEqualTo(type.toValue(from));
        assertThat(fields.get(2).getNumber(from)).isEqualTo(from.small);
    }

    @Test
    void aRecordIsReadByAccessorAndBuiltFromItsFields() {
        StructLayout layout = StructLayout.of(registry.type(Item.class));
        Object item = layout.construct(new Object[] {"rope", 3});

        assertThat(item).isEqualTo(new Item("rope", 3));
        assertThat(layout.accessor(1).getInt(item)).isEqualTo(3);
        assertThatThrownBy(() -> layout.accessor(1).setInt(item, 4)).isInstanceOf(UnsupportedOperationException.class);
        assertThat(StructLayout.of(registry.type(Mood.class))).isNull();
    }
}
