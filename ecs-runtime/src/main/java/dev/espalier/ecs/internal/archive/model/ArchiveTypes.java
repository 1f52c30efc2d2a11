package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.internal.migration.ReachableTypes;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Selects and fingerprints the part of a schema that an archive stores. */
public final class ArchiveTypes {
    /** The key, in a world's file extras, of the names of types that its file declared and did not use. */
    public static final String UNUSED = "types";

    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private ArchiveTypes() {}

    /** Whether a component may have this name. One named like the reference key would be read as a reference. */
    public static boolean canName(String name) {
        return !name.isEmpty() && !name.equals(ValueTrees.ENTITY) && !name.endsWith("." + ValueTrees.ENTITY);
    }

    /** These types and all that their fields and cases name, by name, without the untyped ones. */
    public static List<TypeDef> reachable(Schema schema, Collection<TypeDef> roots) {
        return ReachableTypes.from(schema, roots);
    }

    /** The declared types together with the tables' untyped ones, which is what names in a file are chosen among. */
    public static Schema withUntyped(Archive archive) {
        List<TypeDef> all = new ArrayList<>(archive.types().types());
        archive.pools().forEach(table -> all.add(table.type()));
        archive.globals().forEach(table -> all.add(table.type()));
        return Schema.of(all);
    }

    /** A hash of what decides the layout of a type's data. Stored in packs, so it never changes. */
    public static long fingerprint(TypeDef type) {
        List<String> parts = new ArrayList<>();
        parts.add(type.name());
        parts.add(type.form().name().toLowerCase(Locale.ROOT));
        parts.add(Integer.toString(type.version()));
        parts.add(type.kind().toString());
        for (FieldDef field : type.fields()) {
            parts.add(field.name());
            parts.add(field.kind().toString());
        }
        parts.addAll(type.constants());
        parts.addAll(type.cases());
        long hash = FNV_BASIS;
        for (byte b : String.join("\n", parts).getBytes(java.nio.charset.StandardCharsets.UTF_8)) {
            hash = (hash ^ (b & 0xff)) * FNV_PRIME;
        }
        return hash;
    }
}
