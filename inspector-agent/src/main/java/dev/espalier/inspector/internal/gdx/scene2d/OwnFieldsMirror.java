package dev.espalier.inspector.internal.gdx.scene2d;

import com.badlogic.gdx.scenes.scene2d.utils.Layout;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.gdx.entities.ComponentMirror;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields that one of the game's actor classes declares, as a component. The actor cannot be the component itself,
 * since an actor in a field is a reference to its entity. The objects in the fields are shared, and edited in place.
 */
final class OwnFieldsMirror implements ComponentMirror {
    private final Class<?> type;
    private final Constructor<?> constructor;
    private final Field[] originals;
    private final Field[] copies;

    OwnFieldsMirror(Class<?> actorClass, List<Field> fields, String name) {
        type = MirrorClassLoader.define(actorClass, fields, name);
        constructor = type.getConstructors()[0];
        originals = fields.toArray(Field[]::new);
        copies = fields.stream()
                .map(field -> EngineReflection.field(type, field.getName()))
                .toArray(Field[]::new);
    }

    /** The fields that a component of this class would show. */
    static List<Field> fieldsOf(Class<?> actorClass) {
        try {
            return Arrays.stream(actorClass.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                    .filter(Field::trySetAccessible)
                    .toList();
        } catch (LinkageError e) {
            // The class mentions one that is not on the class path.
            return List.of();
        }
    }

    @Override
    public Class<?> type() {
        return type;
    }

    @Override
    public Object read(Object actor, @Nullable Object reused) {
        try {
            Object component = reused != null ? reused : constructor.newInstance();
            for (int i = 0; i < copies.length; i++) {
                copies[i].set(component, originals[i].get(actor));
            }
            return component;
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public void write(Object actor, Object before, Object after) {
        for (int i = 0; i < copies.length; i++) {
            Object old = ReflectiveFields.get(copies[i], before);
            Object now = ReflectiveFields.get(copies[i], after);
            if (copies[i].getType().isPrimitive() ? !Objects.equals(old, now) : old != now) {
                ReflectiveFields.set(originals[i], actor, now);
            }
        }
        if (actor instanceof Layout widget) {
            widget.invalidateHierarchy();
        }
    }

    @Override
    public void restore(Object actor, Object component) {
        for (int i = 0; i < copies.length; i++) {
            if (Box2dObjects.isBodyOrFixture(copies[i].getType())) {
                ReflectiveFields.set(originals[i], actor, ReflectiveFields.get(copies[i], component));
            }
        }
    }

    @Override
    public void clear(Object component) {
        for (Field copy : copies) {
            if (!copy.getType().isPrimitive()) {
                ReflectiveFields.set(copy, component, null);
            }
        }
    }
}
