package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.mapping.AssetTable;
import dev.espalier.reflect.internal.mapping.CodecModel;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a program has configured for one class. Guarded by its {@link CatalogManager}. */
public final class TypeSettings {
    /** Keys of the type's description, which win over its annotations. */
    public final Map<String, Value> hints = new HashMap<>();

    /** The same for each field, by its Java name. */
    public final Map<String, Map<String, Value>> fields = new HashMap<>();

    /** The same for each method that is made an action, by its name. */
    public final Map<String, Map<String, Value>> actions = new HashMap<>();

    /** The migrations, keyed by the version that each starts from. */
    public final Map<Integer, UnaryOperator<Value>> migrations = new HashMap<>();

    /** For each former name of an enum's constants, the present one. */
    public final Map<String, String> formerConstants = new HashMap<>();

    public @Nullable Supplier<?> defaultValue;
    public CodecModel.@Nullable Codec codec;
    public @Nullable BiFunction<Object, LongUnaryOperator, Object> relinkHook;
    public @Nullable AssetTable assets;
}
