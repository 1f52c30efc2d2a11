package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.mapping.library.art.ArtValues;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** The model of libGDX's textures, regions, drawables and fonts, which go by name. One without a name is opaque. */
public final class ArtModel extends TypeModel {
    private final ArtValues values;

    public ArtModel(Class<?> type, String name) {
        super(type, new Kind.Named(name));
        values = new ArtValues(type);
    }

    @Override
    boolean describes(Object object) {
        return values.covers(object);
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        Value value = values.encode(object);
        return value != null ? value : encoder.opaque(this, object);
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        if (previous != null && decoder.keepsParts() && value.equals(values.encode(previous))) {
            return previous;
        }
        return values.decode(value, decoder.isEditing() ? previous : null);
    }

    @Override
    Object map(Object object, ObjectCopier mapper) {
        return mapper.copying() ? values.forCopy(object) : object;
    }

    @Override
    boolean overwrite(Object target, Object source) {
        boolean own = values.isOwnRegion(target);
        if (own) {
            ArtValues.transfer(source, target).run();
        }
        return own;
    }

    @Override
    void keep(Object object, ObjectSnapshot contents) {
        if (values.isOwnRegion(object)) {
            contents.add(ArtValues.transfer(object, object));
        }
    }
}
