package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.mapping.StructModel.Member;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies an instance of a {@link StructModel}, or relinks it in place, field by field. */
final class StructCopier {
    private final StructModel struct;

    StructCopier(StructModel struct) {
        this.struct = struct;
    }

    Object map(Object object, ObjectCopier mapper) {
        if (struct.record) {
            return mapRecord(object, mapper);
        }
        if (mapper.isInPart() && struct.constants.contains(object)) {
            return object;
        }
        Object result = mapper.copying() ? struct.instantiator.allocate() : object;
        mapper.remember(object, result);
        mapper.fill(struct, () -> {
            if (mapper.copying()) {
                struct.unstored.copy(object, result, struct.isForeign() ? null : struct::constructed, mapper);
            }
            @Nullable Object[] values = struct.values(object);
            List<CollectionViews.View> held = struct.viewsIn(object);
            Arrays.setAll(
                    values,
                    i -> isView(struct.members().get(i), held)
                            ? values[i]
                            : mapPart(struct.members().get(i), values[i], mapper));
            struct.assemble(values, result);
            held.forEach(view -> view.renew(result));
        });
        return result;
    }

    private static @Nullable Object mapPart(Member member, @Nullable Object part, ObjectCopier mapper) {
        try {
            return mapper.map(member.model(), part);
        } catch (ValueException e) {
            throw e.under(FieldPath.root().key(member.name()));
        }
    }

    private Object mapRecord(Object object, ObjectCopier mapper) {
        @Nullable Object[] values = struct.values(object);
        boolean changed = false;
        for (int i = 0; i < values.length; i++) {
            Object mapped = mapPart(struct.members().get(i), values[i], mapper);
            changed |= mapped != values[i];
            values[i] = mapped;
        }
        Object known = mapper.known(object);
        if (known != null || !changed) {
            return known != null ? known : object;
        }
        Object made = struct.instantiator.record(values);
        struct.completeCopies(made, values, mapper::atTheEnd);
        return made;
    }

    private static boolean isView(Member member, List<CollectionViews.View> among) {
        return !among.isEmpty() && among.stream().anyMatch(view -> view.field().equals(member.field()));
    }
}
