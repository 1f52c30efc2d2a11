package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * The codec of the runtime's {@code EntityLink}, which this module cannot name. It works by reflection, because the
 * agent meets the game's own copy of that class.
 */
public final class EntityLinkCodec {
    private final @Nullable ForeignEntities foreign;
    private final Constructor<?> constructor;
    private final Field level;
    private final Field id;
    private final Field handle;
    private final Field engineEntity;

    private EntityLinkCodec(Class<?> type, @Nullable ForeignEntities foreign) throws ReflectiveOperationException {
        this.foreign = foreign;
        constructor = type.getDeclaredConstructor(String.class, String.class, long.class, Object.class);
        level = type.getDeclaredField("level");
        id = type.getDeclaredField("id");
        handle = type.getDeclaredField("handle");
        engineEntity = type.getDeclaredField("engineEntity");
        AccessibleObject.setAccessible(new AccessibleObject[] {constructor, level, id, handle, engineEntity}, true);
    }

    /** Null for any other class. */
    public static CodecModel.@Nullable Codec codecOf(Class<?> type, @Nullable ForeignEntities foreign) {
        if (!TypeNames.unrelocated(type.getName()).equals(TypeNames.ENTITY_LINK)) {
            return null;
        }
        try {
            EntityLinkCodec codec = new EntityLinkCodec(type, foreign);
            return new CodecModel.Codec(Kind.Scalar.ENTITY, codec::encode, codec::decode);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private Value encode(Object link) {
        try {
            if (!((String) level.get(link)).isEmpty()) {
                return new LinkTarget((String) level.get(link), (String) id.get(link)).toValue();
            }
            Object entity = engineEntity.get(link);
            long local = foreign != null && entity != null ? foreign.handleOf(entity) : handle.getLong(link);
            return local == HandleBits.NONE ? Value.ofNull() : new Value.Ref(HandleBits.text(local));
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private Object decode(Value value) {
        LinkTarget target = LinkTarget.of(value);
        try {
            if (target != null) {
                return constructor.newInstance(target.file(), target.id(), HandleBits.NONE, null);
            }
            if (ValueTrees.isAbsentEntity(value)) {
                return constructor.newInstance("", "", ValueTrees.absentHandle(value), null);
            }
            long local = HandleModel.handleIn(value);
            return foreign == null
                    ? constructor.newInstance("", "", local, null)
                    : constructor.newInstance("", "", HandleBits.NONE, foreign.entityOf(local));
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }
}
