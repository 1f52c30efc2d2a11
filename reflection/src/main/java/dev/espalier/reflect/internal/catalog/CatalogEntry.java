package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One named type of a catalog. */
public final class CatalogEntry {
    private final TypeCatalog catalog;
    private final JavaType type;
    private final String name;
    private final long nameHash;
    private final TypeModel model;
    private final AnnotationHints hints;
    private final @Nullable Supplier<?> configured;
    private final Map<String, ActionMethod> actions = new TreeMap<>();
    private final Map<Integer, UnaryOperator<Value>> migrations = new TreeMap<>();
    private volatile @Nullable Described described;

    private record Described(int assetVersion, int subtypeVersion, TypeDef own, TypeDef def) {}

    CatalogEntry(
            TypeCatalog catalog,
            JavaType type,
            String name,
            TypeModel model,
            AnnotationHints hints,
            @Nullable Supplier<?> configured) {
        this.catalog = catalog;
        this.type = type;
        this.name = name;
        this.nameHash = hash(name);
        this.model = model;
        this.hints = hints;
        this.configured = configured;
    }

    /** FNV-1a of the name's UTF-8 bytes. */
    private static long hash(String name) {
        long hash = 0xcbf29ce484222325L;
        for (byte unit : name.getBytes(StandardCharsets.UTF_8)) {
            hash = (hash ^ (unit & 0xff)) * 0x100000001b3L;
        }
        return hash;
    }

    public JavaType type() {
        return type;
    }

    public String name() {
        return name;
    }

    public long nameHash() {
        return nameHash;
    }

    public TypeModel model() {
        return model;
    }

    /** The editor actions, by name. */
    public Map<String, ActionMethod> actions() {
        return actions;
    }

    /** The game's own migrations, by the version that each starts from, in order. */
    public Map<Integer, UnaryOperator<Value>> migrations() {
        return migrations;
    }

    /** Whether configuration has changed since this entry was made. */
    public boolean isStale() {
        return catalog.isStale();
    }

    public Object newDefault() {
        return configured != null ? configured.get() : model.fresh();
    }

    /** The description. Building it runs the type's constructor, so it is built lazily and without a lock. */
    public TypeDef def() {
        int version = catalog.assetVersion();
        int subtypes = catalog.subtypeVersion();
        Described known = described;
        boolean current = known != null && known.assetVersion() == version;
        if (known != null && current && known.subtypeVersion() == subtypes) {
            return known.def();
        }
        TypeDef own = known != null && current ? known.own() : TypeDescriber.describe(this);
        TypeDef def = TypeDescriber.withSubtypes(own, catalog.subtypesOf(type.raw()));
        def = known != null && known.def().equals(def) ? known.def() : def;
        described = new Described(version, subtypes, own, def);
        return def;
    }

    AnnotationHints hints() {
        return hints;
    }

    /** Whether a default instance may be made just to describe it. A game on another engine does not expect that. */
    boolean maySample() {
        ForeignEntities foreign = catalog.foreign;
        return foreign == null || foreign.mayConstruct(type.raw());
    }

    boolean hasConfiguredDefault() {
        return configured != null;
    }
}
