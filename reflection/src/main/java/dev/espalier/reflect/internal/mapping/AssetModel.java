package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The model of a class whose objects the game has registered by name. An object without a name is opaque. */
public final class AssetModel extends TypeModel {
    private final AssetTable assets;

    public AssetModel(Class<?> type, String name, AssetTable assets) {
        super(type, new Kind.Named(name));
        this.assets = assets;
    }

    public List<String> names() {
        return assets.names();
    }

    @Override
    public Object fresh() {
        return Objects.requireNonNull(assets.find(names().get(0)));
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        String name = assets.nameOf(object);
        return name == null
                ? encoder.opaque(this, object)
                : Value.struct().put(ValueTrees.ASSET, name).build();
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        Value name = value instanceof Value.Struct struct ? struct.get(ValueTrees.ASSET) : value;
        Object asset = name instanceof Value.Text text ? assets.find(text.value()) : null;
        if (asset == null) {
            throw ValueException.expected(
                    "a " + type().getSimpleName() + " (" + String.join(", ", names()) + ")", name);
        }
        return asset;
    }
}
